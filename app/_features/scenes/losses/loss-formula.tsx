import type { ReactNode } from 'react';

/** Excludes `text` from translation, which would change the names of its functions and variables. */
export function renderFormula(text: string): ReactNode {
  return <span translate="no">{text}</span>;
}
