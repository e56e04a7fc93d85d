import { type KeyboardEvent, type ReactNode, useState } from 'react';
import { WEIGHT_SYMBOLS } from '#lib/notation/formulas.ts';
import { formatFullNumber, formatShortNumber } from '#lib/notation/notation.ts';
import { SIDE_FORMULAS } from '#lib/notation/side-formulas.ts';
import { parseNumberInput } from '#lib/perceptron/number-input.ts';
import type { WeightsText } from '#lib/perceptron/setup.ts';
import { isRejection } from '#lib/rejection.ts';
import {
  addGridSteps,
  countGridSteps,
  type ExploreGrid,
  formatGridValue,
  WEIGHT_STEP_EXPONENT,
} from '#lib/scenes/explore/exploration.ts';
import { selectOnFocusingClick } from '#app/_browser/select-on-click.ts';
import { Slider } from '#app/_ui/form-fields.tsx';

interface WeightControlsProps {
  weights: WeightsText;
  grid: ExploreGrid;
  hasBias: boolean;
  onChange: (weights: WeightsText) => void;
}

/** `w = (w₁, w₂)` and `b = …` with a field for each number, and a slider for b. */
export function WeightControls({ weights, grid, hasBias, onChange }: WeightControlsProps): ReactNode {
  const [w1, w2, b] = weights;
  const { biasStepExponent, biasStepCount } = grid;
  const changeBias = (value: string): void => onChange([w1, w2, value]);
  const weightFieldProps = { stepExponent: WEIGHT_STEP_EXPONENT };
  return (
    <div
      translate="no"
      className="grid grid-cols-[auto_minmax(0,1fr)] items-center gap-x-[0.3em] gap-y-[0.25em] text-lead font-semibold whitespace-nowrap text-accent"
    >
      <span className="text-right">{SIDE_FORMULAS.weights} =</span>
      <div className="flex items-center gap-[0.1em]">
        (
        <NumberField
          {...weightFieldProps}
          name={WEIGHT_SYMBOLS[0]}
          value={w1}
          onChange={(value) => onChange([value, w2, b])}
        />
        <span className="mr-[0.15em]">,</span>
        <NumberField
          {...weightFieldProps}
          name={WEIGHT_SYMBOLS[1]}
          value={w2}
          onChange={(value) => onChange([w1, value, b])}
        />
        )
      </div>
      {hasBias && (
        <>
          <span className="text-right">{SIDE_FORMULAS.bias} =</span>
          <div className="flex items-center gap-[0.1em]">
            <span aria-hidden className="invisible">
              (
            </span>
            <NumberField name={WEIGHT_SYMBOLS[2]} value={b} stepExponent={biasStepExponent} onChange={changeBias} />
            <span className="ml-[0.4em] flex min-w-0 flex-1 touch-none">
              <Slider
                aria-label={`Slide ${WEIGHT_SYMBOLS[2]}`}
                aria-valuetext={formatShortNumber(b)}
                min={-biasStepCount}
                max={biasStepCount}
                value={countGridSteps(Number(b), biasStepExponent)}
                onChange={({ target }) => changeBias(formatGridValue(target.valueAsNumber, biasStepExponent))}
              />
            </span>
          </div>
        </>
      )}
    </div>
  );
}

interface NumberFieldProps {
  name: string;
  value: string;
  /** An arrow key changes `value` by 10 to this power, or by ten times as much with Shift. */
  stepExponent: number;
  onChange: (value: string) => void;
}

const STEP_DIRECTIONS: Partial<Record<string, number>> = { ArrowUp: 1, ArrowDown: -1 };

/** A valid number takes effect as it is typed. Any other text is marked invalid, and is discarded on blur. */
function NumberField({ name, value, stepExponent, onChange }: NumberFieldProps): ReactNode {
  // `input.text` is displayed until `value` changes by any other means.
  const [input, setInput] = useState<{ text: string; value: string; error?: string } | null>(null);
  const currentInput = input?.value === value ? input : null;
  const text = currentInput?.text ?? formatShortNumber(value);

  function handleInput(inputText: string): void {
    const result = parseNumberInput(inputText, name);
    setInput(
      isRejection(result) ? { text: inputText, value, error: result.message } : { text: inputText, value: result },
    );
    if (!isRejection(result)) onChange(result);
  }

  function handleKeyDown(event: KeyboardEvent<HTMLInputElement>): void {
    if (event.key === 'Escape') event.currentTarget.blur();
    const direction = STEP_DIRECTIONS[event.key];
    if (!direction) return;
    event.preventDefault();
    setInput(null);
    onChange(addGridSteps(value, direction * (event.shiftKey ? 10 : 1), stepExponent));
  }

  return (
    <input
      role="spinbutton"
      aria-label={name}
      aria-valuenow={Number(value)}
      aria-invalid={currentInput?.error !== undefined}
      title={currentInput?.error ?? formatFullNumber(value)}
      autoComplete="off"
      autoCapitalize="off"
      spellCheck={false}
      value={text}
      onChange={({ target }) => handleInput(target.value)}
      onKeyDown={handleKeyDown}
      onMouseDown={selectOnFocusingClick}
      onFocus={({ target }) => target.select()}
      onBlur={() => setInput(null)}
      style={{ width: `${Math.min(11, Math.max(5, text.length)) + 0.5}ch` }}
      className="min-h-[1.6em] min-w-0 rounded-[0.3em] border border-subtle bg-card text-center tabular-nums aria-invalid:border-dashed aria-invalid:text-muted"
    />
  );
}
