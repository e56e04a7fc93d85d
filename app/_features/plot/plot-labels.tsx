import clsx from 'clsx';
import type { ReactNode } from 'react';
import { computeCenter } from '#lib/plot/geometry.ts';
import type { LabelPlacement } from '#lib/plot/labels.ts';
import { PlotLabel, Polyline } from './shapes.tsx';

export interface StyledLabel extends LabelPlacement {
  text: string;
  /** A text colour class, such as `text-accent`, and optionally a font weight. The leader line has the same colour. */
  className: string;
  /** Draws the text on a background of its colour. Its request needs the padded `estimateTextSize`. */
  isFilled?: boolean;
}

/** Draws the result of `layoutLabels`. */
export function PlotLabels({ labels }: { labels: readonly StyledLabel[] }): ReactNode {
  return labels.map(({ text, box, leader, className, isFilled }, index) => (
    <g key={index} data-plot-label fill="currentColor" className={className}>
      {leader && <Polyline points={leader} width={isFilled ? 0.09 : 0.05} className="stroke-[currentColor]" />}
      {isFilled && (
        <rect x={box.left} y={box.bottom} width={box.right - box.left} height={box.top - box.bottom} rx="0.35em" />
      )}
      <PlotLabel position={computeCenter(box)} className={clsx(isFilled && 'fill-card stroke-none!')}>
        {text}
      </PlotLabel>
    </g>
  ));
}
