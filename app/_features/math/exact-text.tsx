import type { ReactNode } from 'react';
import type { Notation } from '#lib/notation/notation.ts';
import { FormulaView } from './formula-view.tsx';

/** A `FormulaView` of text that contains exact numbers, in the inherited colour. */
export function ExactText({ formatText }: { formatText: (notation: Notation) => string }): ReactNode {
  return <FormulaView formula={(notation) => [{ text: formatText(notation) }]} />;
}
