import type { ReactNode } from 'react';
import { formatShortNumber, formatWeight } from '#lib/notation/notation.ts';
import type { Vector2 } from '#lib/plot/geometry.ts';
import { interpolateNumbers, useEasedValue } from '#app/_browser/use-eased-value.ts';
import { PlotLabel } from '#app/_features/plot/shapes.tsx';

interface WeightEdgeProps {
  from: Vector2;
  to: Vector2;
  symbol: string;
  /** The weight in the sum, and the weight after the update. `newWeight` is null if there was no update. */
  weight: string;
  newWeight: string | null;
  /** The absolute weight that is drawn at the maximum stroke width. */
  maxMagnitude: number;
  /** Each new value restarts the animation of an input along the edge. Null while there is no input. */
  animationKey: number | null;
  em: number;
}

/** The mean width of a character of a number. */
export const CHARACTER_WIDTH_EM = 0.6;

/** An edge whose width increases with the magnitude of its latest weight. It is dashed if that weight is negative. */
export function WeightEdge({
  from,
  to,
  symbol,
  weight,
  newWeight,
  maxMagnitude,
  animationKey,
  em,
}: WeightEdgeProps): ReactNode {
  const relativeWeight = useEasedValue(maxMagnitude && Number(newWeight ?? weight) / maxMagnitude, interpolateNumbers);
  const length = to.x - from.x;
  const path = `M${from.x},${from.y}h${0.4 * length}C${to.x - 0.25 * length},${from.y} ${to.x - 0.2 * length},${(from.y + to.y) / 2} ${to.x},${to.y}`;

  const weightText = formatWeight(formatShortNumber, symbol, weight);
  const changeText = newWeight === null || newWeight === weight ? '' : ` → ${formatShortNumber(newWeight)}`;
  // The scene also lists the new weights, so a change that is too long for the edge is omitted here.
  const hasSpaceForChange = (weightText + changeText).length * CHARACTER_WIDTH_EM * em < length - 0.5 * em;
  // The label is on the side from which the edge curves away.
  const labelPosition = { x: from.x + 0.5 * em, y: from.y + (from.y > to.y ? 1.05 : -1.05) * em };

  return (
    <>
      <path
        d={path}
        fill="none"
        strokeWidth={`${0.08 + 0.37 * Math.abs(relativeWeight)}em`}
        strokeDasharray={relativeWeight < 0 ? '0.6em 0.3em' : undefined}
        className={relativeWeight === 0 ? 'stroke-subtle' : 'stroke-accent'}
      />
      {animationKey !== null && (
        <path
          key={animationKey}
          d={path}
          fill="none"
          pathLength={1}
          strokeWidth="0.8em"
          strokeLinecap="round"
          strokeDasharray="0 2"
          className="hidden animate-dash-offset stroke-foreground motion-safe:block"
        />
      )}
      <PlotLabel position={labelPosition} textAnchor="start" strokeWidth={0}>
        <tspan className={newWeight === null ? 'fill-accent' : 'fill-muted'}>{weightText}</tspan>
        <tspan className="fill-accent font-bold">{hasSpaceForChange && changeText}</tspan>
      </PlotLabel>
    </>
  );
}
