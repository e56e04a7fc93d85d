import type { ReactNode } from 'react';
import { buildPointFormula } from '#lib/notation/notation.ts';
import type { PointText } from '#lib/perceptron/setup.ts';
import { FormulaView } from './formula-view.tsx';

interface NextPointProps {
  point: PointText;
  className?: string;
  /** Matches the plot, whose ring is dashed while the last step is emphasized. */
  isDashed?: boolean;
}

export function NextPoint({ point, className, isDashed = false }: NextPointProps): ReactNode {
  return (
    <p className={className}>
      {/* Each browser engine spaces the dashes of a CSS border differently. */}
      <svg aria-hidden viewBox="-8 -8 16 16" className="mr-[0.35em] inline size-[0.8em] align-baseline">
        <circle
          r={7}
          fill="none"
          strokeWidth={2}
          strokeDasharray={isDashed ? '3.3 2.2' : undefined}
          className={isDashed ? 'stroke-muted' : 'stroke-foreground'}
        />
      </svg>
      <span className="text-muted">Next point: </span>
      <b className="inline-block font-medium">
        <FormulaView formula={(notation) => buildPointFormula(notation, point)} />
      </b>
    </p>
  );
}
