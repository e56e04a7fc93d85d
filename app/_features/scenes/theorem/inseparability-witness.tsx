import { type ReactNode, useMemo } from 'react';
import { describeLineType } from '#lib/notation/notation.ts';
import { PROOF_FORMULAS } from '#lib/notation/theory-formulas.ts';
import { getProblem } from '#lib/perceptron/problem.ts';
import { isConvergenceImpossible } from '#lib/perceptron/separability.ts';
import { analyzeInseparability, describeInseparability } from '#lib/scenes/theorem/inseparability.ts';
import { Slide, SLIDE_FIGURE_CLASS_NAME } from '#app/_ui/slide.tsx';
import { VoteWeights } from '#app/_features/math/weights-display.tsx';
import { Plot } from '#app/_features/plot/plot.tsx';
import { GlossaryTerm } from '../glossary/glossary-term.tsx';
import type { SceneProps } from '../scene-props.ts';
import { InlineFormula, TheoremPanel } from './theorem-panel.tsx';
import { WitnessFigure } from './witness-figure.tsx';

/** For a non-separable dataset: explains why every line misclassifies one of a few points. */
export function InseparabilityWitness({
  setup,
  runSnapshot,
  sceneState,
  isQuestionPending,
  witnessIndices,
}: SceneProps & { witnessIndices: number[] }): ReactNode {
  const inseparability = useMemo(() => analyzeInseparability(setup, witnessIndices), [setup, witnessIndices]);
  const { type, points } = inseparability;
  const lineType = describeLineType({ bias: type === 'overlap' });

  return (
    <Slide>
      {isQuestionPending ? (
        <Plot runSnapshot={runSnapshot} emphasis="next" className={SLIDE_FIGURE_CLASS_NAME} />
      ) : (
        <WitnessFigure dataset={setup.dataset} inseparability={inseparability} />
      )}
      <TheoremPanel
        context={type === 'overlap' ? 'Not separable' : 'Not separable through the origin'}
        headline={type === 'overlap' ? 'No line separates this data' : 'This data needs a bias'}
      >
        {isQuestionPending ? (
          <VoteWeights runSnapshot={runSnapshot} />
        ) : (
          <>
            <p className="text-lead font-semibold">
              Every {lineType} gets {points.length === 1 ? 'the' : 'a'} ringed point wrong.
            </p>
            <ol className="flex list-decimal flex-col gap-2 rounded-2xl border border-divider bg-card py-3 pr-4 pl-[2em] marker:text-muted">
              {describeInseparability(inseparability).map((sentence) => (
                <li key={sentence}>{sentence}</li>
              ))}
            </ol>
          </>
        )}
        <p className="text-muted">
          So there is no <GlossaryTerm id="margin">margin</GlossaryTerm> <InlineFormula text={PROOF_FORMULAS.margin} />,
          and the <GlossaryTerm id="theorem">theorem</GlossaryTerm> does not apply.
          {!isConvergenceImpossible(getProblem(setup)) && ' With this tie rule, the run may still converge.'}
          {!sceneState.showsRunBound && ' The proof follows, on an example.'}
        </p>
      </TheoremPanel>
    </Slide>
  );
}
