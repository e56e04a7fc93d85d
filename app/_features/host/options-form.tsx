import { type ReactNode, useReducer, useState } from 'react';
import { TIE_RULE_DESCRIPTIONS, formatFullNumber } from '#lib/notation/notation.ts';
import { TIE_RULES } from '#lib/perceptron/perceptron.ts';
import type { TrainingOptions } from '#lib/perceptron/setup.ts';
import { parseWholeNumber } from '#lib/perceptron/number-input.ts';
import { Button } from '#app/_ui/button.tsx';
import { Checkbox, Form, FormError, TextField, getFormText } from '#app/_ui/form-fields.tsx';
import { SelectField } from '#app/_ui/select-field.tsx';
import { useRequest } from '#app/_ui/use-request.ts';
import type { RunControlProps } from './host-props.ts';

type OptionsFormProps = RunControlProps & { onApplied?: () => void };

/** The fields are reset whenever the room's options change, from this window or another. */
export function OptionsForm(props: OptionsFormProps): ReactNode {
  const [resetCount, resetFields] = useReducer((count: number) => count + 1, 0);
  return (
    <OptionsFields key={JSON.stringify([props.slices.setup.options, resetCount])} {...props} onReset={resetFields} />
  );
}

function OptionsFields({ host, slices, onApplied, onReset }: OptionsFormProps & { onReset: () => void }): ReactNode {
  const { options } = slices.setup;
  const startTexts = options.start.map((weight) => formatFullNumber(weight));
  const [hasBias, setHasBias] = useState(options.bias);
  const [tie, setTie] = useState(options.tie);
  const [isEdited, setIsEdited] = useState(false);
  const { error, trackRequest } = useRequest();

  function handleSubmit(form: HTMLFormElement): void {
    const getFieldText = (name: string): string => getFormText(form, name);
    const newOptions: TrainingOptions = {
      eta: getFieldText('eta'),
      start: [getFieldText('w₁'), getFieldText('w₂'), hasBias ? getFieldText('b') : '0'],
      bias: hasBias,
      tie,
      // 0 is out of range, so the rejection message states the valid range.
      maxEpochs: parseWholeNumber(getFieldText('maxEpochs')) ?? 0,
    };
    trackRequest(host.tryDispatch({ type: 'set-options', options: newOptions }), () => {
      // The server can accept `newOptions` yet leave the room's options unchanged, as when it lowers the epoch limit.
      onReset();
      onApplied?.();
    });
  }

  return (
    <Form onSubmit={handleSubmit} onChange={() => setIsEdited(true)} noValidate className="flex flex-col gap-3">
      <div className="flex flex-wrap gap-3 *:basis-16">
        <TextField label="Learning rate η" name="eta" inputMode="decimal" maxLength={80} defaultValue={options.eta} />
        <TextField
          label="Epoch limit"
          name="maxEpochs"
          inputMode="numeric"
          maxLength={80}
          defaultValue={options.maxEpochs}
        />
      </div>
      <div className="flex flex-wrap gap-3 *:basis-16">
        {['w₁', 'w₂', 'b'].map((name, index) => (
          <TextField
            key={name}
            label={`Starting ${name}`}
            name={name}
            maxLength={80}
            defaultValue={startTexts[index]}
            disabled={name === 'b' && !hasBias}
          />
        ))}
      </div>
      <SelectField
        label="Tie rule"
        value={tie}
        options={TIE_RULES.map((rule) => [rule, `a = 0 ${TIE_RULE_DESCRIPTIONS[rule]}`])}
        onChange={setTie}
      />
      <Checkbox label="Bias" checked={hasBias} onCheckedChange={setHasBias} />
      <FormError message={error} />
      <div className="flex items-center gap-3">
        <Button type="submit" variant="primary">
          Apply
        </Button>
        <p aria-live="polite" className="text-sm text-muted">
          {isEdited && <b className="font-semibold text-foreground">Not applied yet. </b>}
          Changing anything except the epoch limit restarts the run. Answers are kept.
        </p>
      </div>
    </Form>
  );
}
