import clsx from 'clsx';
import { type ReactNode, useCallback, useMemo } from 'react';
import { FORMULAS } from '#lib/notation/formulas.ts';
import { describeLineType, formatAccuracy } from '#lib/notation/notation.ts';
import { formatL2Penalty, LOSS_FORMULAS } from '#lib/notation/theory-formulas.ts';
import { LAMBDA } from '#lib/perceptron/linear-classifiers.ts';
import { computePocketWeights } from '#lib/perceptron/pocket.ts';
import { getProblem } from '#lib/perceptron/problem.ts';
import { computeProgressAfterSteps } from '#lib/perceptron/run/progress.ts';
import { getSeparability } from '#lib/perceptron/separability.ts';
import { computeTrajectoryKey, type PointText, type Setup } from '#lib/perceptron/setup.ts';
import { partitionBox, projectOntoLine } from '#lib/plot/boundary.ts';
import { computeBoundingBox, computeDistance, convertToPosition, type Line, type Vector2 } from '#lib/plot/geometry.ts';
import { layoutLabels, sampleSegment } from '#lib/plot/labels.ts';
import { listLineObstacles, listPointObstacles, OBSTACLE_COSTS } from '#lib/plot/obstacles.ts';
import type { Viewport } from '#lib/plot/viewport.ts';
import { LOSSES_DEMO } from '#lib/scenes/losses/definition.ts';
import { createLearnerComparison, evaluateLearners, type Learner } from '#lib/scenes/losses/learner-comparison.ts';
import { Slide, SLIDE_FIGURE_CLASS_NAME, SlideHeadline, SlidePanel } from '#app/_ui/slide.tsx';
import { ClippedLine, useAnimatedLine } from '#app/_features/plot/boundary.tsx';
import { DataPoints, PlotBackground } from '#app/_features/plot/coordinate-plane.tsx';
import { DatasetFigure } from '#app/_features/plot/dataset-figure.tsx';
import { LineSwatch } from '#app/_features/plot/legend.tsx';
import { PlotLabels } from '#app/_features/plot/plot-labels.tsx';
import { GlossaryTerm } from '../glossary/glossary-term.tsx';
import { useTimeSlicedTask, useUpdateHistory } from '../use-update-history.ts';
import { renderFormula } from './loss-formula.tsx';
import { LEARNER_STYLES } from './learner-styles.ts';

/** `label` names a learner's line in the plot, and `method` is its caption in the table. */
const LEARNER_TEXTS: Record<Learner['id'], { label: string; method: ReactNode }> = {
  perceptron: {
    label: 'Perceptron',
    method: (
      <>
        Its <GlossaryTerm id="update-rule">rule</GlossaryTerm> descends {renderFormula(LOSS_FORMULAS.perceptron)}
      </>
    ),
  },
  pocket: { label: 'Pocket', method: 'Keeps the most accurate line so far' },
  logistic: { label: 'Logistic', method: renderFormula(`${LOSS_FORMULAS.logistic} + ${formatL2Penalty(LAMBDA)}`) },
  svm: { label: 'SVM', method: renderFormula(`${LOSS_FORMULAS.hinge} + ${formatL2Penalty(LAMBDA)}`) },
};

/** Trains four learners on the room's dataset for `round` rounds. */
export function LearnersView({ roomSetup, round }: { roomSetup: Setup; round: number }): ReactNode {
  const comparison = useMemo(() => createLearnerComparison(roomSetup), [roomSetup]);
  const { setup } = comparison;
  const { points } = setup.dataset;
  const run = useMemo(() => computeProgressAfterSteps(setup, round * points.length), [setup, round, points]);
  const updateHistory = useUpdateHistory(setup, run.t);
  const isPocketReady = useTimeSlicedTask(
    useCallback(
      () => (updateHistory ? computePocketWeights(updateHistory, run.t) : [].values()),
      [updateHistory, run.t],
    ),
  );
  const areModelsFitted = useTimeSlicedTask(useCallback(() => comparison.fitTask, [comparison]));
  const learners = useMemo(
    () =>
      updateHistory && isPocketReady && areModelsFitted
        ? evaluateLearners(comparison, updateHistory, run.t, round)
        : [],
    [comparison, updateHistory, isPocketReady, areModelsFitted, run.t, round],
  );
  const box = useMemo(() => computeBoundingBox(points.map(convertToPosition)), [points]);

  return (
    <Slide>
      <DatasetFigure
        dataset={setup.dataset}
        box={box}
        label={`The ${points.length} points, with each learner’s line.`}
        className={SLIDE_FIGURE_CLASS_NAME}
      >
        {(viewport) => (
          <g key={computeTrajectoryKey(setup)}>
            <PlotBackground viewport={viewport} />
            {learners.map((learner) => (
              <LearnerLine key={learner.id} learner={learner} viewport={viewport} />
            ))}
            <DataPoints points={points} viewport={viewport} />
            <LearnerLabels learners={learners} points={points} viewport={viewport} />
          </g>
        )}
      </DatasetFigure>

      <SlidePanel>
        <SlideHeadline>Each loss finds its own line</SlideHeadline>
        <AccuracyTable learners={learners} round={round} pointCount={points.length} />
        <p className="font-semibold">
          {getSeparability(getProblem(roomSetup)).separable
            ? 'Many lines separate this data. Which is best?'
            : `No ${describeLineType(setup.options)} separates this data. Which lines settle?`}
        </p>
        {learners.some(({ correctCount }) => correctCount < points.length) && (
          <p className="text-muted">An activation of 0 counts as wrong.</p>
        )}
      </SlidePanel>
    </Slide>
  );
}

function LearnerLine({ learner: { id, line }, viewport }: { learner: Learner; viewport: Viewport }): ReactNode {
  return <ClippedLine line={useAnimatedLine(line)} strokeStyle={LEARNER_STYLES[id].stroke} viewport={viewport} />;
}

function isSameLine(p: Line, q: Line): boolean {
  return p.w.x === q.w.x && p.w.y === q.w.y && p.b === q.b;
}

/** Names each visible line, and says why any other is missing. */
function LearnerLabels({
  learners,
  points,
  viewport,
}: {
  learners: Learner[];
  points: readonly PointText[];
  viewport: Viewport;
}): ReactNode {
  const { area, em, visibleBox, clipLine, toPixels, toPosition } = viewport;
  const measureDistance = (pixel: Vector2, line: Line): number =>
    clipLine(line) ? computeDistance(pixel, toPixels(projectOntoLine(line, toPosition(pixel)))) : Infinity;
  const corner = { x: area.left, y: area.bottom };
  const boundaryTypes = learners.map(({ line }) => partitionBox(visibleBox, line).boundary.type);
  const hasNoLines = learners.length > 0 && boundaryTypes.every((type) => type === 'none');
  const requests = hasNoLines
    ? [{ text: `No lines: ${FORMULAS.zeroWeights}`, anchor: corner, className: 'text-muted', isNote: true }]
    : learners.map(({ id, line }, index) => {
        const segment = clipLine(line);
        const otherLines = learners.map((other) => other.line).filter((other) => !isSameLine(other, line));
        const measureClearance = (pixel: Vector2): number =>
          Math.min(2 * em, ...otherLines.map((other) => measureDistance(pixel, other)));
        // A label points to its line where that is furthest from the others.
        const samples = segment ? sampleSegment(...segment, em) : [];
        const minClearance = 0.8 * Math.max(...samples.map(measureClearance));
        const [anchor = corner, ...alternativeAnchors] = samples.filter(
          (pixel) => measureClearance(pixel) >= minClearance,
        );
        const note = segment
          ? ''
          : `: ${boundaryTypes[index] === 'none' ? `no line, ${FORMULAS.zeroWeights}` : 'out of view'}`;
        const className = clsx(LEARNER_STYLES[id].textClassName, 'font-semibold');
        const text = LEARNER_TEXTS[id].label + note;
        return { text, anchor, alternativeAnchors, className, isNote: !segment };
      });
  const labels = layoutLabels(requests, viewport, [
    ...learners.flatMap(({ line }) => listLineObstacles(line, viewport, OBSTACLE_COSTS.arrow)),
    ...listPointObstacles(points, viewport),
  ]);
  return <PlotLabels labels={labels.map((label) => (label.isNote ? { ...label, leader: null } : label))} />;
}

function AccuracyTable({
  learners,
  round,
  pointCount,
}: {
  learners: Learner[];
  round: number;
  pointCount: number;
}): ReactNode {
  return (
    <table aria-label="The four learners" className="w-full tabular-nums @xl:@max-3xl:text-figure">
      <thead>
        <tr className="text-muted">
          <th scope="col" className="pb-1 text-left font-normal">
            After {round} of {LOSSES_DEMO.lastPosition} rounds
          </th>
          <th scope="col" className="pb-1 text-right font-normal">
            Accuracy
          </th>
        </tr>
      </thead>
      {learners.map(({ id, name, correctCount }) => (
        <tbody key={id} className="border-t border-divider">
          <tr className={clsx('align-baseline', LEARNER_STYLES[id].textClassName)}>
            <th scope="row" className="pt-[0.35em] text-left font-bold">
              <LineSwatch strokeStyle={LEARNER_STYLES[id].stroke} /> {name}
            </th>
            <td className="text-right font-semibold">{formatAccuracy(correctCount, pointCount)}</td>
          </tr>
          <tr>
            <td colSpan={2} className="pb-[0.35em] pl-[1.65em] text-muted">
              {LEARNER_TEXTS[id].method}
            </td>
          </tr>
        </tbody>
      ))}
    </table>
  );
}
