import clsx from 'clsx';
import type { ReactNode } from 'react';
import { FORMULAS } from '#lib/notation/formulas.ts';
import { PREDICTION_FORMULA, UNBIASED_ACTIVATION_FORMULA } from '#lib/notation/diagram-symbols.ts';
import { describeUpdateRule, TIE_RULE_DESCRIPTIONS } from '#lib/notation/notation.ts';
import { buildActivationFormula, buildConditionFormula } from '#lib/notation/step-formulas.ts';
import type { RunSnapshot } from '#lib/perceptron/run/run-snapshot.ts';
import { Checkbox } from '#app/_ui/form-fields.tsx';
import { SlideHeadline, SlidePanel } from '#app/_ui/slide.tsx';
import { FormulaText } from '#app/_features/math/formula-text.tsx';
import { FormulaView } from '#app/_features/math/formula-view.tsx';
import { Plot } from '#app/_features/plot/plot.tsx';
import { WeightsDisplay } from '#app/_features/math/weights-display.tsx';
import { describeVerdict } from '#app/_features/math/verdict-note.tsx';
import type { SceneProps } from '../scene-props.ts';
import { NeuronDiagram } from './neuron-diagram.tsx';

export function NeuronScene(props: SceneProps): ReactNode {
  const { runSnapshot, isQuestionPending, onChange } = props;
  const { showsPlot } = props.sceneState;
  return (
    <div
      className={clsx(
        'grid grid-cols-1 gap-x-8 gap-y-3 @3xl:h-full @3xl:grid-rows-1',
        showsPlot && '@3xl:grid-cols-[2fr_3fr]',
      )}
    >
      <SlidePanel>
        {!isQuestionPending && <SlideHeadline>{getHeadline(runSnapshot)}</SlideHeadline>}
        <NeuronDiagram
          {...props}
          className={clsx('h-52 text-figure @3xl:h-auto @3xl:flex-1', !showsPlot && '@3xl:text-lead')}
        />
        {/* The minimum height keeps the diagram still from step to step. */}
        <div className={clsx('flex flex-col justify-end gap-1', showsPlot ? '@3xl:min-h-30' : '@3xl:min-h-20')}>
          <StepCaption {...props} />
          <div className="flex flex-wrap items-center justify-between gap-x-4">
            <div data-question={isQuestionPending || undefined} className="flex items-baseline gap-3">
              {!isQuestionPending && runSnapshot.t > 0 && <span className="text-muted">Now</span>}
              <WeightsDisplay runSnapshot={runSnapshot} className="text-lead font-bold" />
            </div>
            {onChange && (
              <div data-slide-control className="hidden text-base @3xl:block print:hidden">
                <Checkbox
                  label="Beside the plot"
                  checked={showsPlot}
                  onCheckedChange={(isChecked) => onChange({ showsPlot: isChecked })}
                />
              </div>
            )}
          </div>
        </div>
      </SlidePanel>
      {showsPlot && (
        <Plot
          runSnapshot={runSnapshot}
          emphasis={isQuestionPending ? 'next' : 'answered'}
          className="h-72 @3xl:order-first @3xl:h-auto"
        />
      )}
    </div>
  );
}

function getHeadline(runSnapshot: RunSnapshot): string {
  const { rows, setup, nextPoint, verdict } = runSnapshot;
  if (verdict && !nextPoint) return describeVerdict(verdict, runSnapshot)[0];
  const lastRow = rows.at(-1);
  if (!lastRow) return 'Multiply, add, take the sign';
  if (!lastRow.updated) return 'Correct: nothing changes';
  const isTie = lastRow.a === '0' && setup.options.tie === 'update';
  return isTie ? `Zero ${TIE_RULE_DESCRIPTIONS.update}` : 'Wrong: the weights change';
}

/** What the diagram computes: in symbols before the first step, and then with the numbers of the last step. */
function StepCaption({ setup: { options }, runSnapshot, isQuestionPending }: SceneProps): ReactNode {
  const { rows, nextPoint, verdict } = runSnapshot;
  const lastRow = rows.at(-1);
  const lineClassName = 'flex flex-wrap items-baseline gap-x-[1.2em] text-lead';
  if (isQuestionPending)
    return (
      <p className="text-muted">
        <FormulaText text={describeUpdateRule(options)} />
      </p>
    );
  if (!lastRow)
    return (
      <>
        <p className={lineClassName}>
          <FormulaText text={options.bias ? FORMULAS.expandedActivation : UNBIASED_ACTIVATION_FORMULA} />
          <FormulaView formula={[{ text: PREDICTION_FORMULA }]} />
        </p>
        <p className="text-muted">Each step sends one point through the neuron.</p>
      </>
    );
  if (verdict && !nextPoint)
    return (
      <p>
        {describeVerdict(verdict, runSnapshot)[1]}{' '}
        <span className="text-muted @max-3xl:hidden print:hidden">Press Reset to watch it from the start.</span>
      </p>
    );
  return (
    <p role="group" aria-label="Arithmetic" data-arithmetic className={lineClassName}>
      <FormulaView formula={(notation) => buildActivationFormula(notation, lastRow, options)} />{' '}
      <FormulaView formula={(notation) => buildConditionFormula(notation, lastRow, options)} />
    </p>
  );
}
