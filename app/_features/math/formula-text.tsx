import type { ReactNode } from 'react';
import { splitAtEquations } from '#lib/notation/formula-text.ts';
import { FormulaView } from './formula-view.tsx';

/**
 * Renders prose that contains equations or vectors. They break only between terms, and are excluded from translation,
 * which would change their variables and decimal marks. An assignment moves to the next line whole, if it fits there.
 */
export function FormulaText({ text }: { text: string }): ReactNode {
  return splitAtEquations(text).map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      <FormulaView key={index} formula={[{ text: part }]} className={part.includes('←') ? 'inline-block' : undefined} />
    ),
  );
}
