import type { ReactNode } from 'react';
import {
  computeAngleAndOffset,
  createLineAtAngle,
  type DataBounds,
  type DrawnLine,
  serializeDrawnLine,
} from '#lib/plot/drawn-line.ts';
import { Slider } from '#app/_ui/form-fields.tsx';

export interface LineSlidersProps {
  line: DrawnLine;
  bounds: DataBounds;
  /** The number of Shift steps in `bounds.extent`. */
  shiftStepCount: number;
  /** What a screen reader announces for either slider. */
  valueText: string;
  isDisabled?: boolean;
  onChange: (serializedLine: string) => void;
}

/** The keyboard and screen reader equivalent of dragging a `DraggableLine`. */
export function LineSliders({
  line,
  bounds,
  shiftStepCount,
  valueText,
  isDisabled,
  onChange,
}: LineSlidersProps): ReactNode {
  const { degrees, offset } = computeAngleAndOffset(line, bounds);
  const offsetPerStep = bounds.extent / shiftStepCount;
  const moveLine = (newDegrees: number, newOffset: number): void =>
    onChange(serializeDrawnLine(createLineAtAngle(bounds, newDegrees, newOffset)));
  const sliders = [
    { name: 'Rotate', maxMagnitude: 180, value: degrees, setValue: (value: number) => moveLine(value, offset) },
    {
      name: 'Shift',
      maxMagnitude: shiftStepCount,
      value: offset / offsetPerStep,
      setValue: (value: number) => moveLine(degrees, value * offsetPerStep),
    },
  ];
  return (
    <div data-slide-control className="grid grid-cols-2 gap-x-4 print:hidden">
      {sliders.map(({ name, maxMagnitude, value, setValue }) => (
        <label key={name} className="flex items-center gap-2 text-base font-medium">
          {name}
          <Slider
            min={-maxMagnitude}
            max={maxMagnitude}
            value={Math.round(value)}
            aria-valuetext={valueText}
            disabled={isDisabled}
            onChange={({ target }) => setValue(target.valueAsNumber)}
            className="min-h-11 w-full [--accent:var(--secondary)] disabled:opacity-40 -outline-offset-4!"
          />
        </label>
      ))}
    </div>
  );
}
