import type { ReactNode } from 'react';
import { FORMULAS } from '#lib/notation/formulas.ts';
import { formatCount, formatLearningRate, formatShortNumber } from '#lib/notation/notation.ts';
import {
  buildChainFormulas,
  buildConclusionFormulas,
  buildMarginFormulas,
  buildProjectionFormulas,
  buildRadiusFormulas,
  buildSquaredNormFormulas,
  type ProofFormulas,
} from '#lib/notation/proof-formulas.ts';
import { formatFormula } from '#lib/notation/terms.ts';
import { PROOF_FORMULAS } from '#lib/notation/theory-formulas.ts';
import type { Setup } from '#lib/perceptron/setup.ts';
import { PROOF_STEPS } from '#lib/scenes/theorem/definition.ts';
import { getProofRun, type ProofRun } from '#lib/scenes/theorem/proof-run.ts';
import { Slide } from '#app/_ui/slide.tsx';
import { AssumptionsFigure } from './assumptions-figure.tsx';
import { BoundsChart } from './bounds-chart.tsx';
import { RegionFigure } from './region-figure.tsx';
import { ProofArithmetic, renderProse, TheoremPanel } from './theorem-panel.tsx';
import { NormFigure, ProjectionFigure } from './update-figures.tsx';

type ProofStep = Exclude<(typeof PROOF_STEPS)[number], 'statement'>;

interface SlideContent {
  figure: ReactNode;
  headline: ReactNode;
  explanation: ReactNode;
  caption: string;
  formulas: ProofFormulas;
  /** Connects the step to the others. */
  note?: ReactNode;
}

const { radius, margin, separator, weights, signedPoint, updateCount, projection, boundsFromZero } = PROOF_FORMULAS;

const SLIDES: Record<ProofStep, (proofRun: ProofRun) => SlideContent> = {
  radius: (proofRun) => ({
    figure: <AssumptionsFigure proofRun={proofRun} subject="radius" />,
    headline: renderProse`Every point lies within ${radius} of the origin`,
    explanation: renderProse`${radius} is the length of the longest ${PROOF_FORMULAS.point}. The proof is drawn without a bias, so every line passes through the origin, and ${radius} and ${margin} are true lengths.`,
    caption: 'For these points',
    formulas: buildRadiusFormulas(proofRun.theorem),
    note: 'This is the first of two assumptions.',
  }),
  margin: (proofRun) => ({
    figure: <AssumptionsFigure proofRun={proofRun} subject="margin" />,
    headline: renderProse`A unit vector ${separator} separates with margin ${margin}`,
    explanation: renderProse`Every point is on its own side of the line of ${separator}, and at least ${margin} away from it. The perceptron does not know ${separator}. The proof only needs it to exist.`,
    caption: 'For these points',
    formulas: buildMarginFormulas(proofRun.theorem),
    note: 'This is the second assumption.',
  }),
  projection: (proofRun) => {
    const { point, before, after } = proofRun.update;
    return {
      figure: <ProjectionFigure {...proofRun} />,
      headline: renderProse`Each update raises ${projection} by at least ${PROOF_FORMULAS.minProjectionGain}`,
      explanation: renderProse`${projection} is how far ${weights} reaches in the direction of ${separator}. An update adds ${FORMULAS.weightChange}, and the margin says that every ${signedPoint} reaches at least ${margin} in that direction.`,
      caption: describeUpdate(proofRun),
      formulas: buildProjectionFormulas(point[2], {
        before: before.projection,
        after: after.projection,
        minGain: proofRun.theorem.computeMinProjection(1),
      }),
      note: renderProse`From step 2: ${formatFormula(buildMarginFormulas(proofRun.theorem).rule)}`,
    };
  },
  norm: (proofRun) => ({
    figure: <NormFigure {...proofRun} />,
    headline: renderProse`Each update raises ${PROOF_FORMULAS.squaredNorm} by at most ${PROOF_FORMULAS.maxSquaredNormGain}`,
    explanation: renderProse`An update needs a mistake, so ${FORMULAS.updateCondition}: the angle between ${weights} and ${signedPoint} is 90° or more. So ${PROOF_FORMULAS.crossTerm} is never positive, and ${formatFormula(buildRadiusFormulas(proofRun.theorem).rule)} limits the last term.`,
    caption: describeUpdate(proofRun),
    formulas: buildSquaredNormFormulas(
      proofRun.update.point[2],
      proofRun.update.squaredNorm,
      proofRun.theorem.computeMaxNorm(1) ** 2,
    ),
  }),
  bounds: (proofRun) => ({
    figure: <RegionFigure {...proofRun} />,
    headline: renderProse`After ${updateCount} updates, ${weights} lies between two bounds`,
    explanation: renderProse`Add up ${updateCount} updates from zero: ${weights} is beyond the line at ${boundsFromZero.minProjection}, and inside the circle of radius ${boundsFromZero.maxNorm}. Its projection on ${separator} cannot exceed its length.`,
    caption: `After ${formatCount(proofRun.pathEnd.k, 'update')}`,
    formulas: buildChainFormulas(proofRun.theorem, proofRun.pathEnd),
    note: renderProse`From steps 3 and 4: ${PROOF_FORMULAS.projectionBound} and ${PROOF_FORMULAS.squaredNormBound}`,
  }),
  conclusion: ({ theorem, updateHistory }) => ({
    figure: <BoundsChart theorem={theorem} updateHistory={updateHistory} updateCount={updateHistory.entries.length} />,
    headline: renderProse`The bounds meet, so the updates must stop`,
    explanation: renderProse`The lower bound grows like ${updateCount}, and the upper only like ${PROOF_FORMULAS.updateCountRoot}. Once they have crossed, no ${weights} satisfies both. The learning rate cancels.`,
    caption: `This run makes ${formatCount(updateHistory.entries.length, 'update')}, and`,
    formulas: buildConclusionFormulas(theorem),
    note: 'The bound does not depend on the number of points or on their order.',
  }),
};

function describeUpdate({ update, setup }: ProofRun): string {
  return `In update ${update.after.k}, with ${formatLearningRate(formatShortNumber, setup.options)}`;
}

/** One step of the proof, drawn on the run of `setup` if R and γ are lengths there, and otherwise on an example. */
export function ProofSlide({ setup, step }: { setup: Setup; step: ProofStep }): ReactNode {
  const proofRun = getProofRun(setup);
  const { figure, headline, explanation, caption, formulas, note } = SLIDES[step](proofRun);
  const context = `Proof, ${PROOF_STEPS.indexOf(step)} of ${PROOF_STEPS.length - 1} · ${proofRun.isExample ? 'Example data' : 'This data'}, no bias`;
  return (
    <Slide>
      {figure}
      <TheoremPanel context={context} headline={headline}>
        <p className="@3xl:min-h-[5.2em]">{explanation}</p>
        <ProofArithmetic {...formulas} caption={caption} />
        {note && <p className="text-muted">{note}</p>}
      </TheoremPanel>
    </Slide>
  );
}
