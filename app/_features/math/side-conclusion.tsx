import clsx from 'clsx';
import type { ReactNode } from 'react';
import { formatSide, formatSideCondition } from '#lib/notation/side-formulas.ts';
import { getLabelRole } from '#lib/notation/terms.ts';
import type { Label } from '#lib/perceptron/perceptron.ts';
import { FormulaView, ROLE_CLASS_NAMES } from './formula-view.tsx';

/** `a < 0, so the −1 side`. `side` is null for a point on the line. */
export function SideConclusion({ side }: { side: Label | null }): ReactNode {
  return (
    <>
      <FormulaView formula={[{ text: formatSideCondition(side) }]} />, so{' '}
      <strong className={clsx('font-bold', side && ROLE_CLASS_NAMES[getLabelRole(side)])}>
        {side ? formatSide(side) : 'neither side'}
      </strong>
    </>
  );
}
