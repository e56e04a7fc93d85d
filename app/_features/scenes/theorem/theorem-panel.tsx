import clsx from 'clsx';
import type { ReactNode } from 'react';
import type { ProofFormulas } from '#lib/notation/proof-formulas.ts';
import { formatFormula } from '#lib/notation/terms.ts';
import { PROOF_FORMULAS } from '#lib/notation/theory-formulas.ts';
import { SlideHeadline, SlidePanel } from '#app/_ui/slide.tsx';
import { FormulaView, ROLE_CLASS_NAMES } from '#app/_features/math/formula-view.tsx';

interface TheoremPanelProps {
  /** A line above the headline, which says what the figure is drawn on. */
  context: ReactNode;
  headline: ReactNode;
  children: ReactNode;
}

/** The panel of each of the theorem's slides. Its bottom padding is the space for the scene's view buttons. */
export function TheoremPanel({ context, headline, children }: TheoremPanelProps): ReactNode {
  return (
    <SlidePanel className="@3xl:gap-4 @3xl:pb-12">
      <div aria-live="polite">
        <p className="mb-1 text-muted">{context}</p>
        <SlideHeadline>{headline}</SlideHeadline>
      </div>
      {children}
    </SlidePanel>
  );
}

/** In characters. A longer rule would wrap at the size of a headline. */
const MAX_HEADLINE_RULE_LENGTH = 16;

/** A line in symbols, and below it the same with numbers. `caption` says whose numbers they are. */
export function ProofArithmetic({ rule, values, caption }: ProofFormulas & { caption: string }): ReactNode {
  return (
    <div className="rounded-2xl border border-divider bg-card px-4 py-3">
      <p
        data-arithmetic
        className={clsx(
          'font-bold tracking-tight',
          formatFormula(rule).length <= MAX_HEADLINE_RULE_LENGTH ? 'py-2 text-headline' : 'text-lead',
        )}
      >
        <FormulaView formula={rule} />
      </p>
      <p className="mt-3 border-t border-divider pt-3 text-muted">{caption}</p>
      {values.map((formula, index) => (
        <p key={index} data-arithmetic className="mt-1 text-lead font-medium">
          <FormulaView formula={formula} />
        </p>
      ))}
    </div>
  );
}

/** These have the colour of w* and its band, which also distinguishes γ from y. */
const REFERENCE_SYMBOLS = [
  PROOF_FORMULAS.margin,
  PROOF_FORMULAS.separator,
  PROOF_FORMULAS.minProjectionGain,
  PROOF_FORMULAS.boundsFromZero.minProjection,
];

/** A formula within a sentence or a headline. It is never broken or translated. */
export function InlineFormula({ text }: { text: string }): ReactNode {
  return (
    <span
      translate="no"
      className={clsx('whitespace-nowrap', REFERENCE_SYMBOLS.includes(text) && ROLE_CLASS_NAMES.reference)}
    >
      {text}
    </span>
  );
}

/** A template tag for prose, in which each of `formulas` is an `InlineFormula`. */
export function renderProse(literals: TemplateStringsArray, ...formulas: string[]): ReactNode {
  return literals.flatMap((text, index) => {
    const formula = formulas[index];
    return formula ? [text, <InlineFormula key={index} text={formula} />] : text;
  });
}
