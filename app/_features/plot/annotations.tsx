import clsx from 'clsx';
import type { ReactNode } from 'react';
import type { Annotation } from '#lib/plot/annotations.ts';
import { computeCenter } from '#lib/plot/geometry.ts';
import { PlotLabels } from './plot-labels.tsx';
import { Arrow, getClassTextColor, PlotLabel } from './shapes.tsx';

interface AnnotationsProps {
  annotations: readonly Annotation[];
  em: number;
  weightsClassName?: string;
}

export function Annotations({ annotations, em, weightsClassName }: AnnotationsProps): ReactNode {
  return annotations.map((annotation) => {
    const { role, label = 1 } = annotation;
    if (role === 'note') return <BoundaryNote key={role} note={annotation} em={em} />;
    const className = {
      point: clsx(getClassTextColor(label), 'font-semibold'),
      nextPoint: 'text-muted',
      weights: clsx('font-bold text-accent', weightsClassName),
      previousWeights: 'text-muted',
      update: clsx(getClassTextColor(label), 'font-bold'),
    }[role];
    return <PlotLabels key={role} labels={[{ ...annotation, className, isFilled: role === 'point' }]} />;
  });
}

export function BoundaryNote({ note: { text, box, pointer }, em }: { note: Annotation; em: number }): ReactNode {
  return (
    <g data-plot-label>
      {pointer && <Arrow from={pointer[0]} to={pointer[1]} width={em / 6} className="text-foreground" />}
      <rect
        x={box.left}
        y={box.bottom}
        width={box.right - box.left}
        height={box.top - box.bottom}
        rx="0.35em"
        strokeWidth="0.05em"
        className="fill-card stroke-subtle"
      />
      <PlotLabel position={computeCenter(box)} className="fill-foreground">
        {text}
      </PlotLabel>
    </g>
  );
}
