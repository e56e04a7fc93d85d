import clsx from 'clsx';
import type { ReactNode } from 'react';
import {
  formatActivationRule,
  formatLineEquation,
  formatShortNumber,
  formatWeightVector,
} from '#lib/notation/notation.ts';
import { formatInput, formatSide, SIDE_FORMULAS } from '#lib/notation/side-formulas.ts';
import { buildActivationFormula } from '#lib/notation/step-formulas.ts';
import { createTerm, getLabelRole } from '#lib/notation/terms.ts';
import type { PointText } from '#lib/perceptron/setup.ts';
import { type Box, computeDisplacement, convertWeightsToLine, type Line, ORIGIN } from '#lib/plot/geometry.ts';
import { layoutLabels, listLabelObstacles } from '#lib/plot/labels.ts';
import { createDiscObstacle, createSegmentObstacle, listLineObstacles } from '#lib/plot/obstacles.ts';
import type { Viewport } from '#lib/plot/viewport.ts';
import { canPlotWeightsDuringVote, evaluatePrompt, type WhichSideData } from '#lib/questions/which-side/which-side.ts';
import { ExactText } from '#app/_features/math/exact-text.tsx';
import { FormulaText } from '#app/_features/math/formula-text.tsx';
import { FormulaView } from '#app/_features/math/formula-view.tsx';
import { SideConclusion } from '#app/_features/math/side-conclusion.tsx';
import { WeightsDisplay } from '#app/_features/math/weights-display.tsx';
import { DecisionBoundary } from '#app/_features/plot/boundary.tsx';
import { CoordinatePlane, HighlightedPoint, PlotBackground } from '#app/_features/plot/coordinate-plane.tsx';
import { PlotLabels } from '#app/_features/plot/plot-labels.tsx';
import { getClassTextColor } from '#app/_features/plot/shapes.tsx';
import { layoutSideLabels } from '#app/_features/plot/side-labels.ts';
import { UNLABELLED_RADIUS_EM, UnlabelledPoint } from '#app/_features/plot/unlabelled-point.tsx';
import { WeightsArrow } from '#app/_features/plot/weight-arrows.tsx';
import { ChoiceButtons } from '../choice-buttons.tsx';
import type { QuestionFigureProps, QuestionProps, QuestionView } from '../question-view.ts';

export const whichSideView: QuestionView<WhichSideData> = {
  Instructions,
  Figure,
  Form: ChoiceButtons,
  Explanation,
  hasShortInstructions: true,
  getAnswerLabel: ({ prompt }) => evaluatePrompt(prompt).point[2],
};

/** Contains every prompt's point and a part of its line. It is fixed, so that it cannot indicate where the line is. */
const PLOT_BOX: Box = { left: -3, right: 3, bottom: -3, top: 3 };

function Instructions({ question }: QuestionProps<WhichSideData>): ReactNode {
  const { weights, point } = evaluatePrompt(question.prompt);
  return (
    <>
      <div data-question className="flex flex-col gap-[0.2em] text-lead font-semibold">
        <WeightsDisplay runSnapshot={{ weights }} />
        <ExactText formatText={(notation) => formatInput(notation, point)} />
      </div>
      <p className="text-muted in-data-projected:text-lead">
        The side is the sign of{' '}
        <span className="inline-block">
          <FormulaText text={`${formatActivationRule(question.setup.options)}.`} />
        </span>
      </p>
    </>
  );
}

function Figure({ question, className }: QuestionFigureProps<WhichSideData>): ReactNode {
  const { weights, point } = evaluatePrompt(question.prompt);
  const isRevealed = question.correctAnswer !== undefined;
  const hasArrow = isRevealed || canPlotWeightsDuringVote(question.prompt);
  const arrowText = hasArrow ? `${formatWeightVector(formatShortNumber, weights)} and ` : '';
  const line = convertWeightsToLine(weights);
  const pointText = formatInput(formatShortNumber, point);
  const lineText = isRevealed
    ? `The line is ${formatLineEquation(formatShortNumber, weights)}, and the point is on its ${formatSide(point[2])}.`
    : 'The line is hidden.';
  return (
    <CoordinatePlane
      box={PLOT_BOX}
      label={`Plot of ${arrowText}the point ${pointText}. ${lineText}`}
      points={isRevealed ? [point] : undefined}
      className={className}
    >
      {(viewport) => (
        <Layers line={line} point={point} isRevealed={isRevealed} hasArrow={hasArrow} viewport={viewport} />
      )}
    </CoordinatePlane>
  );
}

interface LayersProps {
  line: Line;
  point: PointText;
  isRevealed: boolean;
  hasArrow: boolean;
  viewport: Viewport;
}

/**
 * Before the reveal, nothing that is drawn depends on the value of b or on the label of `point`, not even a label's
 * position.
 */
function Layers({ line, point, isRevealed, hasArrow, viewport }: LayersProps): ReactNode {
  const { em, toPixels } = viewport;
  const [origin, tip, position] = [toPixels(ORIGIN), toPixels(line.w), viewport.toPointPixels(point)];
  const radius = isRevealed ? viewport.ringRadius : UNLABELLED_RADIUS_EM * em;
  const sideLabels = isRevealed ? layoutSideLabels(line, viewport, formatSide) : [];
  const arrowLabel = {
    text: SIDE_FORMULAS.weights,
    anchor: tip,
    direction: computeDisplacement(origin, tip),
    className: 'font-bold text-accent',
  };
  const labels = layoutLabels(
    [
      {
        text: formatInput(formatShortNumber, point),
        anchor: position,
        radius,
        direction: hasArrow ? computeDisplacement(tip, position) : undefined,
        className: clsx('font-semibold', isRevealed ? getClassTextColor(point[2]) : 'text-foreground'),
      },
      ...(hasArrow ? [arrowLabel] : []),
    ],
    viewport,
    [
      createDiscObstacle(position, radius),
      ...(hasArrow ? [createSegmentObstacle([origin, tip], em / 2)] : []),
      ...(isRevealed ? listLineObstacles(line, viewport) : []),
      ...sideLabels.flatMap((label) => listLabelObstacles(label, em)),
    ],
  );
  return (
    <>
      <PlotBackground viewport={viewport} line={isRevealed ? line : undefined} />
      {isRevealed && <DecisionBoundary line={line} viewport={viewport} />}
      {hasArrow && <WeightsArrow arrow={[origin, tip]} em={em} />}
      {isRevealed ? (
        <HighlightedPoint point={point} viewport={viewport} />
      ) : (
        <UnlabelledPoint position={position} em={em} />
      )}
      <PlotLabels labels={[...sideLabels, ...labels]} />
    </>
  );
}

function Explanation({ question: { prompt, setup } }: QuestionProps<WhichSideData>): ReactNode {
  const { weights, point, a } = evaluatePrompt(prompt);
  const row = { point, before: weights, a, updated: false };
  return (
    <div
      role="group"
      aria-label="Arithmetic"
      data-arithmetic
      className="flex flex-col gap-[0.2em] text-lead font-medium"
    >
      <div className="flex flex-wrap gap-x-[1em] gap-y-[inherit] in-data-projected:flex-col">
        <WeightsDisplay runSnapshot={{ weights }} />
        <FormulaView formula={(notation) => createTerm(getLabelRole(point[2]), formatInput(notation, point))} />
      </div>
      <FormulaView formula={(notation) => buildActivationFormula(notation, row, setup.options)} />
      <p>
        <SideConclusion side={point[2]} />
      </p>
    </div>
  );
}
