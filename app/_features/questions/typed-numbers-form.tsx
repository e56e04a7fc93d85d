import { type ReactNode, type SubmitEvent, useState } from 'react';
import { formatFullNumber } from '#lib/notation/notation.ts';
import { parseNumberInput } from '#lib/perceptron/number-input.ts';
import { isRejection } from '#lib/rejection.ts';
import { Button } from '#app/_ui/button.tsx';
import { FormError, TextField } from '#app/_ui/form-fields.tsx';
import type { AnswerControls } from './question-view.ts';

interface TypedNumbersFormProps extends AnswerControls {
  /** One for each number of the answer. `name` identifies the field in an error message: "Type `name` as a number". */
  fields: readonly { name: string; label: string }[];
}

/** The value of `choice` while the fields hold unsubmitted text. */
const DRAFT_CHOICE = '';

/**
 * Submits the numbers in `fields` in canonical form, joined by commas. The fields display `draft` while `choice` is
 * `DRAFT_CHOICE`. Otherwise they display `choice`, the submitted answer.
 */
export function TypedNumbersForm({ fields, choice, isClosed, onDraft, onAnswer }: TypedNumbersFormProps): ReactNode {
  const [draft, setDraft] = useState<{ texts: string[]; error: string | null }>({ texts: [], error: null });
  const { texts, error } =
    choice === DRAFT_CHOICE
      ? draft
      : { texts: fields.map((_, index) => formatFullNumber(choice?.split(',')[index] ?? '')), error: null };

  function showDraft(newDraft: typeof draft): void {
    setDraft(newDraft);
    onDraft(DRAFT_CHOICE);
  }

  function handleSubmit(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    const parsedNumbers = fields.map(({ name }, index) => parseNumberInput(texts[index] ?? '', name));
    const rejection = parsedNumbers.find(isRejection);
    if (rejection) showDraft({ texts, error: rejection.message });
    else onAnswer(parsedNumbers.filter((number) => typeof number === 'string').join());
  }

  return (
    <form onSubmit={handleSubmit} className="flex flex-col gap-2">
      <FormError message={error} />
      <div className="flex items-end gap-2">
        {fields.map(({ name, label }, index) => (
          // Not inputMode="decimal": that keypad has no minus sign on an iPhone.
          <TextField
            key={name}
            label={label}
            name={name}
            disabled={isClosed}
            value={texts[index] ?? ''}
            onChange={({ target }) => showDraft({ texts: texts.with(index, target.value), error })}
            autoCapitalize="off"
            enterKeyHint="send"
            maxLength={64}
            className="px-1! text-center text-lg"
          />
        ))}
        <Button type="submit" variant="primary" disabled={isClosed} className="text-lg">
          Send
        </Button>
      </div>
    </form>
  );
}
