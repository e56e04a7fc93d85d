import { type ReactNode, useMemo } from 'react';
import { formatCount } from '#lib/notation/notation.ts';
import { type DrawnLine, formatDrawnLine, getPointBounds, parseDrawnLine } from '#lib/plot/drawn-line.ts';
import { findLineErrors } from '#lib/plot/line-errors.ts';
import { listLineObstacles } from '#lib/plot/obstacles.ts';
import { countAnswerErrors, type SeparatingLineData } from '#lib/questions/separating-line/separating-line.ts';
import { ClippedLine } from '#app/_features/plot/boundary.tsx';
import { DataPoints, PlotBackground } from '#app/_features/plot/coordinate-plane.tsx';
import { DatasetFigure } from '#app/_features/plot/dataset-figure.tsx';
import { STUDENT_LINE_STROKE } from '#app/_features/plot/draggable-line.tsx';
import { ErrorRings } from '#app/_features/plot/error-rings.tsx';
import { LineLegendEntry } from '#app/_features/plot/legend.tsx';
import { DEFAULT_STROKE, type StrokeStyle } from '#app/_features/plot/shapes.tsx';
import type { QuestionFigureProps } from '../question-view.ts';
import { countLines, DELAYED_FADE_CLASS_NAME, getSubmittedLineStroke, SubmittedLines } from '../submitted-lines.tsx';
import { MarginBand, MarginMeasure } from './margin-marks.tsx';

/** Keeps the correct line distinct from the class's lines below it. */
const OUTLINE_STROKE: StrokeStyle = { width: 0.45, className: 'stroke-card' };

const WIDEST_MARGIN_NAME = 'widest margin';

/** Plots `correctLine` with the class's lines, or on a student's page with their own line and its errors. */
export function RevealedLinesPlot({
  question,
  correctLine,
  answerControls,
  answerCounts,
  className,
}: QuestionFigureProps<SeparatingLineData> & { correctLine: DrawnLine }): ReactNode {
  const { setup, prompt, solution } = question;
  const { dataset } = setup;
  const bounds = getPointBounds(dataset);
  const studentLine = parseDrawnLine(answerControls?.choice ?? '');
  const studentErrors = studentLine && findLineErrors(studentLine, dataset.points);
  const correctErrors = findLineErrors(correctLine, dataset.points);
  const correctLineName = solution?.distance ? WIDEST_MARGIN_NAME : 'best line found';
  const studentLineName =
    studentErrors && `your line: ${formatCount(studentErrors.misclassifiedPoints.length, 'error')}`;
  const distance = solution?.distance ?? 0;
  const [correctAnswers, incorrectAnswers] = useMemo(
    () =>
      [true, false].map((isCorrect) =>
        answerCounts?.filter(([choice]) => countAnswerErrors(choice, dataset) <= prompt.maxErrorCount === isCorrect),
      ),
    [answerCounts, dataset, prompt.maxErrorCount],
  );
  const fadeClassName = answerCounts && DELAYED_FADE_CLASS_NAME;
  const descriptions = [
    answerCounts && `${formatCount(countLines(answerCounts), 'line')} drawn by the class`,
    studentLineName,
    `${correctLineName}: ${formatDrawnLine(correctLine, bounds)}`,
  ];

  return (
    <DatasetFigure
      dataset={dataset}
      box={bounds.box}
      label={`The points, with ${descriptions.filter(Boolean).join('; ')}.`}
      className={className}
      legendEntries={
        <>
          {studentLineName && <LineLegendEntry strokeStyle={STUDENT_LINE_STROKE}>{studentLineName}</LineLegendEntry>}
          {answerCounts && <ClassLinesLegendEntries maxErrorCount={prompt.maxErrorCount} />}
          <LineLegendEntry strokeStyle={DEFAULT_STROKE}>{correctLineName}</LineLegendEntry>
        </>
      }
    >
      {(viewport) => (
        <>
          <PlotBackground viewport={viewport} line={studentErrors?.orientedLine} />
          <g className={fadeClassName}>
            {distance > 0 && <MarginBand line={correctErrors.orientedLine} distance={distance} viewport={viewport} />}
          </g>
          {incorrectAnswers && (
            <SubmittedLines answerCounts={incorrectAnswers} colorName="subtle" viewport={viewport} />
          )}
          {correctAnswers && <SubmittedLines answerCounts={correctAnswers} colorName="accent" viewport={viewport} />}
          <g className={fadeClassName}>
            <ClippedLine line={correctErrors.orientedLine} viewport={viewport} strokeStyle={OUTLINE_STROKE} />
            <ClippedLine line={correctErrors.orientedLine} viewport={viewport} />
            {distance > 0 && (
              <MarginMeasure
                line={correctErrors.orientedLine}
                distance={distance}
                viewport={viewport}
                points={dataset.points}
                obstacles={studentErrors ? listLineObstacles(studentErrors.orientedLine, viewport) : []}
              />
            )}
          </g>
          {studentErrors && (
            <ClippedLine line={studentErrors.orientedLine} viewport={viewport} strokeStyle={STUDENT_LINE_STROKE} />
          )}
          <ErrorRings points={(studentErrors ?? correctErrors).misclassifiedPoints} viewport={viewport} />
          <DataPoints points={dataset.points} viewport={viewport} />
        </>
      )}
    </DatasetFigure>
  );
}

function ClassLinesLegendEntries({
  maxErrorCount,
  isHidden,
}: {
  maxErrorCount: number;
  isHidden?: boolean;
}): ReactNode {
  return (
    <>
      <LineLegendEntry strokeStyle={getSubmittedLineStroke('accent')} isHidden={isHidden}>
        {maxErrorCount === 0 ? 'no errors' : `at most ${formatCount(maxErrorCount, 'error')}`}
      </LineLegendEntry>
      <LineLegendEntry strokeStyle={getSubmittedLineStroke('subtle')} isHidden={isHidden}>
        {maxErrorCount === 0 ? 'errors' : 'more errors'}
      </LineLegendEntry>
    </>
  );
}

/** Reserves the space of the reveal's legend, so that the plot keeps its size. */
export function ReservedLegendEntries({ maxErrorCount }: { maxErrorCount: number }): ReactNode {
  return (
    <>
      <ClassLinesLegendEntries maxErrorCount={maxErrorCount} isHidden />
      <LineLegendEntry strokeStyle={DEFAULT_STROKE} isHidden>
        {WIDEST_MARGIN_NAME}
      </LineLegendEntry>
    </>
  );
}
