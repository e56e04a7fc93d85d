import clsx from 'clsx';
import type { ReactNode } from 'react';
import { computeRowAtStep } from '#lib/perceptron/update-history.ts';
import { describeUpdateRule, formatGroupedInteger } from '#lib/notation/notation.ts';
import {
  buildActivationFormula,
  buildBiasUpdateFormula,
  buildConditionFormula,
  buildWeightUpdateFormula,
  type StepFormulaBuilder,
} from '#lib/notation/step-formulas.ts';
import type { RunSnapshot } from '#lib/perceptron/run/run-snapshot.ts';
import type { TrainingOptions } from '#lib/perceptron/setup.ts';
import type { TraceRow } from '#lib/perceptron/trace.ts';
import { hasRepeatedWeights } from '#lib/scenes/certificate/certificate.ts';
import { computeTableLayout } from '#lib/scenes/certificate/table-layout.ts';
import { FormulaText } from '#app/_features/math/formula-text.tsx';
import { FormulaView } from '#app/_features/math/formula-view.tsx';
import { VoteWeights } from '#app/_features/math/weights-display.tsx';
import { Plot } from '#app/_features/plot/plot.tsx';
import { Checkbox } from '#app/_ui/form-fields.tsx';
import { SlideHeadline, SlidePanel } from '#app/_ui/slide.tsx';
import { useUpdateHistory } from '../use-update-history.ts';
import type { SceneProps } from '../scene-props.ts';
import { Conclusion, getRunHeadline, VerificationNote } from './conclusion.tsx';
import { TableExportButtons } from './table-export-buttons.tsx';
import { VirtualizedRunTable } from './virtualized-run-table.tsx';

/** The width of the table beside the plot on a 16:9 projector, less its scrollbar. */
const NARROW_TABLE_WIDTH_EM = 33;

export function CertificateScene({
  setup,
  run,
  runSnapshot,
  sceneState: { selectedRow, showsOnlyUpdates },
  isQuestionPending,
  onChange,
}: SceneProps): ReactNode {
  const updateHistory = useUpdateHistory(setup, run.t);
  if (!updateHistory)
    return <p className="py-12 text-center text-body text-muted">Recomputing {formatGroupedInteger(run.t)} rows…</p>;

  const selectedStep = selectedRow?.runStep === run.t && selectedRow.t < run.t ? selectedRow.t : null;
  const displayedStep = selectedStep ?? run.t - 1;
  // The headline of a converged run is about its whole last epoch, and not about one step.
  const isEpochEmphasized = selectedStep === null && run.verdict?.type === 'converged';
  const highlightedCount = isEpochEmphasized ? setup.dataset.points.length : 1;
  const rows = displayedStep < 0 || isEpochEmphasized ? [] : [computeRowAtStep(updateHistory, displayedStep)];
  const displayedSnapshot = { setup, rows, weights: rows[0]?.after ?? run.weights, nextPoint: null, verdict: null };

  const hasWidthForPlot = computeTableLayout(updateHistory, run.t, NARROW_TABLE_WIDTH_EM).linesPerRow === 1;

  let headline = getRunHeadline({ updateHistory, run });
  let caption = <Conclusion updateHistory={updateHistory} run={run} />;
  if (isQuestionPending) caption = <QuestionData runSnapshot={runSnapshot} />;
  else if (selectedStep !== null && rows[0]) {
    headline = `Row ${selectedStep}: ${rows[0].updated ? 'a mistake, so update' : 'correct, so no update'}`;
    caption = <RowArithmetic row={rows[0]} options={setup.options} />;
  }

  return (
    <SlidePanel className="gap-2! @3xl:h-full">
      {!isQuestionPending && <SlideHeadline>{headline}</SlideHeadline>}
      <div
        className={clsx(
          'grid min-h-0 flex-1 grid-cols-1 gap-x-6 gap-y-3 @3xl:grid-rows-1',
          hasWidthForPlot && '@6xl:grid-cols-[minmax(0,1fr)_35%]',
        )}
      >
        <div className="flex min-h-0 flex-col gap-2">
          {isQuestionPending && hasRepeatedWeights(updateHistory, run.t) ? (
            <p className="m-auto py-8 text-center text-lead text-balance text-muted">
              These weights occurred earlier in the run, so the rows are hidden until the reveal.
            </p>
          ) : (
            <VirtualizedRunTable
              updateHistory={updateHistory}
              t={run.t}
              showsOnlyUpdates={showsOnlyUpdates}
              selectedStep={selectedStep}
              highlightedCount={isQuestionPending ? 0 : highlightedCount}
              pendingStep={isQuestionPending ? runSnapshot : null}
              onSelect={
                onChange && ((t) => onChange({ selectedRow: t === selectedStep ? null : { t, runStep: run.t } }))
              }
            />
          )}
          {/* The minimum height keeps the table still when a row is selected. */}
          <div className="flex flex-col justify-center @3xl:min-h-[2lh] @3xl:text-lead">
            <div className="text-body">{caption}</div>
          </div>
        </div>
        {/* A 4:3 projector, or a table of long numbers, leaves no width for the plot. */}
        <Plot
          runSnapshot={isQuestionPending ? runSnapshot : displayedSnapshot}
          emphasis={isQuestionPending ? 'next' : 'visited'}
          className={clsx('h-72 @3xl:hidden', hasWidthForPlot && '@6xl:flex @6xl:h-auto')}
        />
      </div>
      {!isQuestionPending && (
        <div className="flex min-h-9 flex-wrap items-center gap-x-4">
          <VerificationNote updateHistory={updateHistory} run={run} />
          {onChange && (
            <div data-slide-control className="flex flex-wrap items-center gap-x-4 text-base @3xl:ml-auto print:hidden">
              <Checkbox
                label="Only updates"
                checked={showsOnlyUpdates}
                onCheckedChange={(isChecked) => onChange({ showsOnlyUpdates: isChecked })}
              />
              <TableExportButtons updateHistory={updateHistory} t={run.t} />
            </div>
          )}
        </div>
      )}
    </SlidePanel>
  );
}

const FORMULA_LINE_CLASS_NAME = 'flex flex-wrap gap-x-[1.2em] text-lead';

function QuestionData({ runSnapshot }: { runSnapshot: RunSnapshot }): ReactNode {
  const { setup } = runSnapshot;
  return (
    <>
      <VoteWeights runSnapshot={runSnapshot} />
      <p className="text-muted">
        <FormulaText text={describeUpdateRule(setup.options)} />
      </p>
    </>
  );
}

function RowArithmetic({ row, options }: { row: TraceRow; options: TrainingOptions }): ReactNode {
  const renderFormula = (buildFormula: StepFormulaBuilder): ReactNode => (
    <FormulaView formula={(notation) => buildFormula(notation, row, options)} />
  );
  return (
    <div role="group" aria-label="Arithmetic" data-arithmetic>
      <p className={FORMULA_LINE_CLASS_NAME}>
        {renderFormula(buildActivationFormula)} {renderFormula(buildConditionFormula)}
      </p>
      {row.updated && (
        <p className={FORMULA_LINE_CLASS_NAME}>
          {renderFormula(buildWeightUpdateFormula)} {options.bias && renderFormula(buildBiasUpdateFormula)}
        </p>
      )}
    </div>
  );
}
