import clsx from 'clsx';
import type { ReactNode } from 'react';
import { buildPointFormula, formatActivationRule, listUpdateRules } from '#lib/notation/notation.ts';
import {
  buildActivationFormula,
  buildBiasUpdateFormula,
  buildConditionFormula,
  buildWeightUpdateFormula,
  describeTie,
  type StepFormulaBuilder,
} from '#lib/notation/step-formulas.ts';
import type { TrainingOptions } from '#lib/perceptron/setup.ts';
import type { TraceRow } from '#lib/perceptron/trace.ts';
import { FormulaText } from './formula-text.tsx';
import { FormulaView } from './formula-view.tsx';

interface StepArithmeticProps {
  row: TraceRow;
  options: TrainingOptions;
  /** Puts the rule above each part, and gives each part a position that does not depend on `row`. */
  hasCaptions?: boolean;
  omittedLines?: readonly ('point' | 'activation')[];
  className?: string;
}

/** The calculation of one training step. */
export function StepArithmetic({
  row,
  options,
  hasCaptions = false,
  omittedLines = [],
  className,
}: StepArithmeticProps): ReactNode {
  const renderLine = (buildFormula: StepFormulaBuilder, suffix?: ReactNode): ReactNode => (
    <p data-arithmetic className="pl-[0.85em] -indent-[0.85em] text-lead font-medium">
      <FormulaView formula={(notation) => buildFormula(notation, row, options)} />
      {suffix}
    </p>
  );
  const tieText = describeTie(row, options);
  return (
    <div
      role="group"
      aria-label="Arithmetic"
      className={clsx('flex flex-col', hasCaptions ? 'gap-3 @3xl:gap-6' : 'gap-[0.3em]', className)}
    >
      {!omittedLines.includes('point') && (
        <div>
          {hasCaptions && <Caption text={`Point ${row.i + 1}`} />}
          {renderLine((notation) => buildPointFormula(notation, row.point))}
        </div>
      )}
      <div className={clsx(hasCaptions && '@3xl:min-h-[6.5em]')}>
        {hasCaptions && <Caption text={`Activation: ${formatActivationRule(options)}`} />}
        {!omittedLines.includes('activation') && renderLine(buildActivationFormula)}
        {renderLine(
          buildConditionFormula,
          <>
            , so{' '}
            <strong
              className={clsx(
                'rounded-[0.3em] px-[0.3em] font-bold whitespace-nowrap',
                row.updated ? 'bg-foreground text-card' : 'bg-divider',
              )}
            >
              {row.updated ? 'update' : 'no update'}
            </strong>
          </>,
        )}
        {tieText && <Caption text={tieText} />}
      </div>
      {row.updated && (
        <div>
          {hasCaptions && <Caption text={`Update: ${listUpdateRules(options).join(', ')}`} />}
          {renderLine(buildWeightUpdateFormula)}
          {options.bias && renderLine(buildBiasUpdateFormula)}
        </div>
      )}
      {!row.updated && hasCaptions && (
        <div>
          <Caption text="Classified correctly" />
          <p className="text-lead font-medium">The weights do not change.</p>
        </div>
      )}
    </div>
  );
}

function Caption({ text }: { text: string }): ReactNode {
  return (
    <p className="text-body text-muted">
      <FormulaText text={text} />
    </p>
  );
}
