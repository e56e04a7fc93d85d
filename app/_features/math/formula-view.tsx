import clsx from 'clsx';
import { Fragment, type ReactNode } from 'react';
import { isFormula } from '#lib/notation/formula-text.ts';
import { formatFullNumber, formatShortNumber, type Notation } from '#lib/notation/notation.ts';
import { type Formula, formatFormula, groupTerms, type TermRole } from '#lib/notation/terms.ts';

/** The text colour of each role, which is that of its mark in the plot. */
export const ROLE_CLASS_NAMES: Record<TermRole, string> = {
  weights: 'text-accent',
  'previous-weights': 'text-muted',
  positive: 'text-positive',
  negative: 'text-negative-text',
  reference: 'text-secondary',
};

interface FormulaViewProps {
  /** If it is a function, long numbers are abbreviated, and a tooltip gives them in full. */
  formula: Formula | ((notation: Notation) => Formula);
  className?: string;
}

/** Renders `formula` with each term in the colour of its role. A line breaks only between groups of terms. */
export function FormulaView({ formula, className }: FormulaViewProps): ReactNode {
  const shortFormula = typeof formula === 'function' ? formula(formatShortNumber) : formula;
  const shortText = formatFormula(shortFormula);
  const fullText = typeof formula === 'function' ? formatFormula(formula(formatFullNumber)) : shortText;
  return (
    <span
      translate={isFormula(shortText) ? 'no' : undefined}
      title={shortText === fullText ? undefined : fullText}
      className={clsx('tabular-nums', className)}
    >
      {groupTerms(shortFormula).map((group, groupIndex) => (
        <Fragment key={groupIndex}>
          {groupIndex > 0 && ' '}
          <span className="whitespace-nowrap">
            {group.map(({ text, role }, index) => (
              <span key={index} className={role ? ROLE_CLASS_NAMES[role] : getOperatorClassName(text)}>
                {text}
              </span>
            ))}
          </span>
        </Fragment>
      ))}
    </span>
  );
}

/** Without padding, the dot between two numbers resembles a decimal point at a distance. */
function getOperatorClassName(text: string): string | undefined {
  return text === '·' ? 'px-[0.08em]' : undefined;
}
