import clsx from 'clsx';
import type { ReactNode } from 'react';
import { addScaledVector, computeCenter, computeDisplacement, normalizeVector } from '#lib/plot/geometry.ts';
import type { NumberedMark } from '#lib/plot/point-numbers.ts';
import { Circle, getClassTextColor, PlotLabel, Polyline } from './shapes.tsx';

interface PointNumbersProps {
  marks: readonly NumberedMark[];
  markRadius: number;
  /** The student's answer. */
  selectedVisitNumber?: string;
  /** The answer key, after the reveal. */
  correctVisitNumber?: string;
}

/** Draws each number as a badge in the shape and colour of its point's class, with a leader line to the point. */
export function PointNumbers({
  marks,
  markRadius,
  selectedVisitNumber,
  correctVisitNumber,
}: PointNumbersProps): ReactNode {
  const leaders = marks.map(({ visitNumber, label, position, box }) => {
    const end = computeCenter(box);
    const start = addScaledVector(position, normalizeVector(computeDisplacement(position, end)), 0.8 * markRadius);
    const isSelected = visitNumber === selectedVisitNumber;
    return (
      <g key={visitNumber} className={isSelected ? 'text-secondary' : getClassTextColor(label)}>
        <Polyline points={[start, end]} width={isSelected ? 0.16 : 0.08} className="stroke-[currentColor]" />
        {isSelected && (
          <Circle center={position} r={1.6 * markRadius} strokeWidth="0.16em" className="fill-none stroke-secondary" />
        )}
      </g>
    );
  });
  const badges = marks.map(({ visitNumber, label, box }) => {
    const size = box.right - box.left;
    const isSelected = visitNumber === selectedVisitNumber && visitNumber !== correctVisitNumber;
    const isFilled = isSelected || visitNumber === correctVisitNumber;
    return (
      <g
        key={visitNumber}
        data-visit-number={visitNumber}
        className={isSelected ? 'text-secondary' : getClassTextColor(label)}
      >
        <rect
          x={box.left}
          y={box.bottom}
          width={size}
          height={size}
          rx={label === 1 ? size / 2 : size / 6}
          strokeWidth="0.07em"
          className={clsx('stroke-[currentColor]', isFilled ? 'fill-[currentColor]' : 'fill-card')}
        />
        <PlotLabel
          position={computeCenter(box)}
          style={{ fontSize: `max(1em, ${0.6 * size}px)` }}
          className={clsx('stroke-none! font-semibold tracking-tight', isFilled ? 'fill-card' : 'fill-[currentColor]')}
        >
          {visitNumber}
        </PlotLabel>
      </g>
    );
  });
  return (
    <>
      <g>{leaders}</g>
      {badges}
    </>
  );
}
