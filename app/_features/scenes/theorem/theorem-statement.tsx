import { type ReactNode, useMemo } from 'react';
import { describeLineType, formatApproximateNumber } from '#lib/notation/notation.ts';
import { buildBoundFormula, THEOREM_FORMULA } from '#lib/notation/proof-formulas.ts';
import { PROOF_FORMULAS } from '#lib/notation/theory-formulas.ts';
import type { ConvergenceGuarantee } from '#lib/perceptron/convergence-theorem.ts';
import type { Setup } from '#lib/perceptron/setup.ts';
import { computeBoundingBox, convertToPosition, ORIGIN } from '#lib/plot/geometry.ts';
import { describePoints } from '#lib/plot/text-alternative.ts';
import { Slide, SLIDE_FIGURE_CLASS_NAME } from '#app/_ui/slide.tsx';
import { ClippedLine } from '#app/_features/plot/boundary.tsx';
import { DataPoints, PlotBackground } from '#app/_features/plot/coordinate-plane.tsx';
import { DatasetFigure } from '#app/_features/plot/dataset-figure.tsx';
import { LineLegendEntry } from '#app/_features/plot/legend.tsx';
import { GlossaryTerm } from '../glossary/glossary-term.tsx';
import { SEPARATOR_STROKE } from './proof-marks.tsx';
import { InlineFormula, ProofArithmetic, TheoremPanel } from './theorem-panel.tsx';

/** States the theorem, and shows that its assumption holds for the room's dataset. */
export function TheoremStatement({
  setup: { dataset, options },
  theorem,
}: {
  setup: Setup;
  theorem: ConvergenceGuarantee;
}): ReactNode {
  const box = useMemo(
    () => computeBoundingBox([...dataset.points.map(convertToPosition), ...(options.bias ? [] : [ORIGIN])]),
    [dataset, options.bias],
  );
  const [x, y, b] = theorem.separator;
  const line = { w: { x, y }, b };
  const { updateCount, radius, margin } = PROOF_FORMULAS;

  return (
    <Slide>
      <DatasetFigure
        dataset={dataset}
        box={box}
        label={`${describePoints(dataset.points)} A ${describeLineType(options)} separates the two classes.`}
        legendEntries={<LineLegendEntry strokeStyle={SEPARATOR_STROKE}>a separating line</LineLegendEntry>}
        className={SLIDE_FIGURE_CLASS_NAME}
      >
        {(viewport) => (
          <>
            <PlotBackground viewport={viewport} line={line} />
            <ClippedLine line={line} viewport={viewport} strokeStyle={SEPARATOR_STROKE} />
            <DataPoints points={dataset.points} viewport={viewport} />
          </>
        )}
      </DatasetFigure>
      <TheoremPanel context="The theorem" headline="On separable data, the perceptron converges">
        <p>
          From zero weights, in any order of the points, the number of updates <InlineFormula text={updateCount} /> is
          bounded. <InlineFormula text={radius} /> is how far the points lie from the origin, and the{' '}
          <GlossaryTerm id="margin">margin</GlossaryTerm> <InlineFormula text={margin} /> is how well a line can
          separate them.
        </p>
        <ProofArithmetic
          rule={THEOREM_FORMULA}
          caption="This data is separable, with"
          values={[buildBoundFormula(theorem)]}
        />
        {theorem.isZeroInitialized ? (
          <p className="text-muted">The proof has six steps.</p>
        ) : (
          <p>This run does not start at zero, so its own bound is ≈{formatApproximateNumber(theorem.maxUpdates)}.</p>
        )}
      </TheoremPanel>
    </Slide>
  );
}
