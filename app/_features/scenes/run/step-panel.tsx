import clsx from 'clsx';
import type { ReactNode } from 'react';
import { hasLongNumbers, hasVeryLongNumbers } from '#lib/notation/long-numbers.ts';
import {
  describeUpdateCondition,
  formatActivationRule,
  formatLearningRate,
  formatShortNumber,
  listUpdateRules,
} from '#lib/notation/notation.ts';
import type { TrainingOptions } from '#lib/perceptron/setup.ts';
import type { RunSnapshot } from '#lib/perceptron/run/run-snapshot.ts';
import { SlidePanel } from '#app/_ui/slide.tsx';
import { FormulaText } from '#app/_features/math/formula-text.tsx';
import { NextPoint } from '#app/_features/math/next-point.tsx';
import { StepArithmetic } from '#app/_features/math/step-arithmetic.tsx';
import { VerdictNote } from '#app/_features/math/verdict-note.tsx';
import { WeightsDisplay } from '#app/_features/math/weights-display.tsx';
import { GlossaryTerm } from '../glossary/glossary-term.tsx';
import { EpochProgress } from './run-counters.tsx';

/** The weights, the step that produced them, and the next point or the verdict. */
export function StepPanel({ runSnapshot }: { runSnapshot: RunSnapshot }): ReactNode {
  const { setup, rows, nextPoint, verdict } = runSnapshot;
  const lastRow = rows.at(-1);
  const isCompact = hasVeryLongNumbers(setup);
  // Any other verdict can follow an update, and both together leave no space for captions.
  const hasCaptions = !isCompact && (!verdict || verdict.type === 'converged');
  return (
    <SlidePanel isWide={isCompact} className={clsx(!isCompact && '@3xl:gap-4')}>
      <div className="border-b border-divider pb-3">
        <WeightsDisplay
          runSnapshot={runSnapshot}
          className={clsx('font-bold tracking-tight', hasLongNumbers(setup) ? 'text-lead' : 'text-headline')}
        />
        <EpochProgress runSnapshot={runSnapshot} />
      </div>
      {lastRow ? (
        <StepArithmetic
          row={lastRow}
          options={setup.options}
          hasCaptions={hasCaptions}
          className={clsx(!hasCaptions && (isCompact ? '@3xl:gap-3' : '@3xl:gap-4'))}
        />
      ) : (
        <UpdateRuleSummary options={setup.options} />
      )}
      <div className="mt-auto empty:hidden">
        <VerdictNote runSnapshot={runSnapshot} hasHeadline={!hasLongNumbers(setup) || verdict?.type === 'converged'} />
        {nextPoint && !verdict && (
          <NextPoint point={nextPoint} isDashed={lastRow !== undefined} className="border-t border-divider pt-3" />
        )}
      </div>
    </SlidePanel>
  );
}

function UpdateRuleSummary({ options }: { options: TrainingOptions }): ReactNode {
  return (
    <div className="flex flex-col gap-3 @3xl:gap-6">
      <p className="text-muted">
        The <GlossaryTerm id="update-rule">rule</GlossaryTerm>, with{' '}
        <FormulaText text={formatLearningRate(formatShortNumber, options)} />
      </p>
      <ol className="flex list-decimal flex-col gap-3 pl-[1.4em] text-lead marker:font-bold marker:text-muted @3xl:gap-6">
        <RuleItem text="Take the next point." formulas={[]} />
        <RuleItem text="Compute its activation." formulas={[formatActivationRule(options)]} />
        <RuleItem text={describeUpdateCondition(options)} formulas={listUpdateRules(options)} />
      </ol>
    </div>
  );
}

function RuleItem({ text, formulas }: { text: string; formulas: string[] }): ReactNode {
  return (
    <li data-arithmetic>
      <FormulaText text={text} />
      {formulas.map((formula) => (
        <p key={formula} className="mt-1 font-bold">
          <FormulaText text={formula} />
        </p>
      ))}
    </li>
  );
}
