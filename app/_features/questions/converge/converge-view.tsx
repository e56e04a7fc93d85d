import type { ReactNode } from 'react';
import { formatCount, describeLineType, buildWeightsFormula } from '#lib/notation/notation.ts';
import { getPointAtStep } from '#lib/perceptron/problem.ts';
import type { PointText } from '#lib/perceptron/setup.ts';
import { convertWeightsToLine } from '#lib/plot/geometry.ts';
import { type ConvergeData, describeOverlap } from '#lib/questions/converge/converge.ts';
import { FormulaView } from '#app/_features/math/formula-view.tsx';
import { ClippedLine } from '#app/_features/plot/boundary.tsx';
import { ClassHulls } from '#app/_features/plot/class-hulls.tsx';
import { PlotBackground, DataPoints, HighlightedPoint } from '#app/_features/plot/coordinate-plane.tsx';
import { DatasetFigure } from '#app/_features/plot/dataset-figure.tsx';
import { ChoiceButtons } from '../choice-buttons.tsx';
import type { QuestionFigureProps, QuestionProps, QuestionView } from '../question-view.ts';
import { getDataBounds } from '#lib/plot/drawn-line.ts';

export const convergeView: QuestionView<ConvergeData> = { Instructions, Figure, Form: ChoiceButtons, Explanation };

function Instructions({ question: { setup } }: QuestionProps): ReactNode {
  return (
    <>
      <p data-question className="text-lead">
        With no epoch limit, will it ever complete an epoch without a mistake?
      </p>
      {!setup.options.bias && (
        <p data-question className="text-lead font-semibold">
          No bias: the line must pass through the origin.
        </p>
      )}
    </>
  );
}

/** Returns the points that no line separates. The list is empty before the reveal, and for a run that converges. */
function listWitnessPoints({ setup, solution }: QuestionProps<ConvergeData>['question']): PointText[] {
  const indexes = solution?.runOutcome.type === 'inseparable' ? solution.runOutcome.witness : [];
  return indexes.map((index) => getPointAtStep(setup.dataset.points, index));
}

function Figure({ question, className }: QuestionFigureProps<ConvergeData>): ReactNode {
  const { setup, solution } = question;
  const runOutcome = solution?.runOutcome;
  const { points } = setup.dataset;
  const line = runOutcome?.type === 'converges' ? convertWeightsToLine(runOutcome.weights) : undefined;
  const witnessPoints = listWitnessPoints(question);
  const hasWitness = witnessPoints.length > 0;
  return (
    <DatasetFigure dataset={setup.dataset} box={getDataBounds(setup.dataset).box} className={className}>
      {(viewport) => (
        <>
          <PlotBackground viewport={viewport} line={line} />
          {line && <ClippedLine line={line} viewport={viewport} />}
          <DataPoints points={points} viewport={viewport} opacity={hasWitness ? 0.3 : undefined} />
          {hasWitness && setup.options.bias && <ClassHulls points={witnessPoints} viewport={viewport} />}
          {witnessPoints.map((point, index) => (
            <HighlightedPoint key={index} point={point} viewport={viewport} />
          ))}
        </>
      )}
    </DatasetFigure>
  );
}

function Explanation({ question }: QuestionProps<ConvergeData>): ReactNode {
  const { setup, solution } = question;
  const runOutcome = solution?.runOutcome;
  const separatorText = describeLineType(setup.options);
  if (runOutcome?.type === 'inseparable') {
    return (
      <>
        <p className="text-lead">
          No {separatorText} gets the {runOutcome.witness.length > 1 && runOutcome.witness.length} circled{' '}
          {runOutcome.witness.length > 1 ? 'points' : 'point'} right, so every epoch has a mistake.
        </p>
        {setup.options.bias && (
          <p className="text-muted in-data-projected:text-lead">{describeOverlap(listWitnessPoints(question))}</p>
        )}
      </>
    );
  }
  return (
    <>
      <p className="text-lead">A {separatorText} separates the classes, so the perceptron is certain to find one.</p>
      {runOutcome?.type === 'converges' ? (
        <p className="text-muted">
          {formatCount(runOutcome.updates, 'update')} in {formatCount(runOutcome.epochs, 'epoch')} give{' '}
          <FormulaView
            formula={(notation) => buildWeightsFormula(notation, runOutcome.weights)}
            className="block text-lead font-bold tracking-tight"
          />
        </p>
      ) : (
        <p className="text-muted">It needs more than the limit of {formatCount(setup.options.maxEpochs, 'epoch')}.</p>
      )}
    </>
  );
}
