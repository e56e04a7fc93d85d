import type { ReactNode } from 'react';
import { countEpochMistakes } from '#lib/perceptron/update-history.ts';
import { formatApproximateNumber } from '#lib/notation/notation.ts';
import type { ConvergenceGuarantee } from '#lib/perceptron/convergence-theorem.ts';
import { getStepLimit } from '#lib/perceptron/run/run.ts';
import { FORMULAS } from '#lib/notation/formulas.ts';
import { formatMeasure, formatMistakeBound } from '#lib/notation/proof-formulas.ts';
import { PROOF_FORMULAS } from '#lib/notation/theory-formulas.ts';
import { Slide, SLIDE_FIGURE_CLASS_NAME } from '#app/_ui/slide.tsx';
import { VoteWeights } from '#app/_features/math/weights-display.tsx';
import { Plot } from '#app/_features/plot/plot.tsx';
import { GlossaryTerm } from '../glossary/glossary-term.tsx';
import { useUpdateHistory } from '../use-update-history.ts';
import type { SceneProps } from '../scene-props.ts';
import { BoundsChart } from './bounds-chart.tsx';
import { InlineFormula, renderProse, TheoremPanel } from './theorem-panel.tsx';

/** The theorem's quantities for the room's run. During a vote, the run's plot replaces the chart. */
export function CurrentRunBound({
  setup,
  runSnapshot,
  isQuestionPending,
  theorem,
}: SceneProps & { theorem: ConvergenceGuarantee }): ReactNode {
  const { R, gamma, maxUpdates, hasBias, isZeroInitialized } = theorem;
  const maxStep = getStepLimit(setup);
  const updateHistory = useUpdateHistory(setup, maxStep);

  let updateCountNote = 'so far';
  if (updateHistory && !isQuestionPending && !runSnapshot.nextPoint) {
    const hasConverged = countEpochMistakes(updateHistory, setup.options.maxEpochs, maxStep) === 0;
    updateCountNote = hasConverged ? 'in all' : 'by the limit';
  }

  return (
    <Slide>
      {isQuestionPending ? (
        <Plot runSnapshot={runSnapshot} emphasis="next" className={SLIDE_FIGURE_CLASS_NAME} />
      ) : (
        <BoundsChart updateHistory={updateHistory} theorem={theorem} updateCount={runSnapshot.mistakes} />
      )}
      <TheoremPanel
        context={`This data, ${hasBias ? 'with a bias' : 'no bias'} · step ${runSnapshot.t}`}
        headline="This run stays within its bound"
      >
        {isQuestionPending ? <VoteWeights runSnapshot={runSnapshot} /> : <p>{describeScope(theorem)}</p>}
        <dl className="grid flex-1 grid-cols-[auto_auto_1fr] content-evenly items-baseline gap-x-2 rounded-2xl border border-divider bg-card px-3 py-2 @3xl:max-h-[16rem] @3xl:gap-x-4 @3xl:px-4">
          <Statistic
            name={PROOF_FORMULAS.radius}
            value={formatMeasure(R)}
            note={renderProse`longest ${hasBias ? FORMULAS.augmentedPoint : PROOF_FORMULAS.point}`}
          />
          <Statistic
            name={<InlineFormula text={PROOF_FORMULAS.margin} />}
            value={formatMeasure(gamma)}
            note={
              <>
                largest <GlossaryTerm id="margin">margin</GlossaryTerm>
              </>
            }
          />
          <Statistic
            name={FORMULAS.mistakeBound}
            value={formatMistakeBound(theorem)}
            note={
              <>
                <GlossaryTerm id="theorem">bound</GlossaryTerm>
                {!isZeroInitialized && ' from zero'}
              </>
            }
          />
          {!isZeroInitialized && (
            <Statistic name="Bound" value={`≈${formatApproximateNumber(maxUpdates)}`} note="from this start" />
          )}
          <Statistic name="Updates" value={String(runSnapshot.mistakes)} note={updateCountNote} />
        </dl>
      </TheoremPanel>
    </Slide>
  );
}

/** Says how the proof, which has no bias and starts at zero, applies to the run. */
function describeScope({ hasBias, isZeroInitialized }: ConvergenceGuarantee): ReactNode {
  const { weights, expandedWeights, radius, margin, projection, norm } = PROOF_FORMULAS;
  if (!isZeroInitialized)
    return renderProse`This run does not start at zero, so ${FORMULAS.mistakeBound} is not its bound. The same two inequalities give another.`;
  if (hasBias)
    return renderProse`With a bias, the same proof holds for ${`${weights} = ${expandedWeights}`} and the points ${FORMULAS.augmentedPoint}. ${radius} and ${margin} are then lengths in three dimensions, not in the plot.`;
  return renderProse`After every update, ${projection} and ${norm} lie between the two curves. The run must stop before it passes the point where they meet.`;
}

function Statistic({ name, value, note }: { name: ReactNode; value: string; note: ReactNode }): ReactNode {
  return (
    <>
      <dt className="font-semibold">{name}</dt>
      <dd translate="no" className="text-lead font-bold tracking-tight tabular-nums">
        {value}
      </dd>
      <dd className="text-muted">{note}</dd>
    </>
  );
}
