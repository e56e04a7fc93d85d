import type { ReactNode } from 'react';
import type { Label } from '#lib/perceptron/perceptron.ts';
import type { WeightArrows } from '#lib/plot/weight-arrows.ts';
import { Arrow } from './shapes.tsx';

interface UpdateArrowsProps {
  sum: NonNullable<WeightArrows['sum']>;
  /** The class of the point that caused the update. */
  label: Label;
  em: number;
}

/** The previous w and ηyx, tip to tail. */
export function UpdateArrows({ sum: { previousWeights, change }, label, em }: UpdateArrowsProps): ReactNode {
  return (
    <>
      <Arrow from={previousWeights[0]} to={previousWeights[1]} width={0.17 * em} className="text-muted" />
      <Arrow
        from={change[0]}
        to={change[1]}
        width={0.21 * em}
        className={label === 1 ? 'text-positive' : 'text-negative'}
      />
    </>
  );
}

export function WeightsArrow({ arrow: [from, to], em }: { arrow: WeightArrows['weights']; em: number }): ReactNode {
  return <Arrow from={from} to={to} width={0.24 * em} className="text-accent" />;
}
