import clsx from 'clsx';
import type { ReactNode } from 'react';
import { formatCount } from '#lib/notation/notation.ts';
import { type DrawnLine, FINE_SHIFT_STEP_COUNT, getPointBounds, parseDrawnLine } from '#lib/plot/drawn-line.ts';
import { countLineErrors, getUnfittedLine } from '#lib/plot/line-errors.ts';
import type { Choice } from '#lib/questions/question-type.ts';
import type { DisplayedQuestion } from '#lib/questions/question.ts';
import {
  describeGoal,
  formatDistance,
  type SeparatingLineData,
} from '#lib/questions/separating-line/separating-line.ts';
import { DataPoints, PlotBackground } from '#app/_features/plot/coordinate-plane.tsx';
import { DatasetFigure } from '#app/_features/plot/dataset-figure.tsx';
import { DraggableLine, STUDENT_LINE_STROKE } from '#app/_features/plot/draggable-line.tsx';
import { LineLegendEntry } from '#app/_features/plot/legend.tsx';
import { SeparationTask } from '#app/_features/plot/separation-task.tsx';
import { LINE_INPUT_HINT, LineForm } from '../line-form.tsx';
import type { QuestionFigureProps, QuestionFormProps, QuestionProps, QuestionView } from '../question-view.ts';
import { ReservedLegendEntries, RevealedLinesPlot } from './revealed-lines-plot.tsx';

export const separatingLineView: QuestionView<SeparatingLineData> = {
  Instructions,
  Figure,
  Form,
  Explanation,
  inputHint: LINE_INPUT_HINT,
};

function Instructions({ question: { setup, prompt } }: QuestionProps<SeparatingLineData>): ReactNode {
  return (
    <div className="flex flex-col in-data-projected:gap-6">
      <p data-question className="in-data-projected:text-lead">
        {prompt.maxErrorCount === 0 ? <SeparationTask dataset={setup.dataset} /> : describeGoal(prompt)}
      </p>
      <p className="text-sm text-muted in-data-projected:text-body">A point exactly on the line counts as an error.</p>
      <p className="hidden text-muted in-data-projected:block">
        Draw it on your phone, and drag a handle to adjust it.
      </p>
    </div>
  );
}

function resolveDrawnLine(choice: Choice | undefined, { setup }: DisplayedQuestion): DrawnLine {
  return parseDrawnLine(choice ?? '') ?? getUnfittedLine(setup.dataset);
}

function Figure(props: QuestionFigureProps<SeparatingLineData>): ReactNode {
  const { question, answerControls, className } = props;
  const correctLine = parseDrawnLine(question.correctAnswer ?? '');
  if (correctLine) return <RevealedLinesPlot {...props} correctLine={correctLine} />;

  const { dataset } = question.setup;
  const controls = answerControls?.isClosed && !answerControls.choice ? undefined : answerControls;
  return (
    <DatasetFigure
      dataset={dataset}
      box={getPointBounds(dataset).box}
      legendEntries={
        answerControls ? (
          controls && <LineLegendEntry strokeStyle={STUDENT_LINE_STROKE}>your line</LineLegendEntry>
        ) : (
          <ReservedLegendEntries maxErrorCount={question.prompt.maxErrorCount} />
        )
      }
      className={clsx(className, controls?.isClosed === false && 'touch-none')}
    >
      {(viewport) => (
        <>
          <PlotBackground viewport={viewport} />
          <DataPoints points={dataset.points} viewport={viewport} />
          {controls && (
            <DraggableLine line={resolveDrawnLine(controls.choice, question)} viewport={viewport} controls={controls} />
          )}
        </>
      )}
    </DatasetFigure>
  );
}

function Form({ question, ...controls }: QuestionFormProps): ReactNode {
  return (
    <LineForm
      line={resolveDrawnLine(controls.choice, question)}
      bounds={getPointBounds(question.setup.dataset)}
      shiftStepCount={FINE_SHIFT_STEP_COUNT}
      controls={controls}
    />
  );
}

function Explanation({ question }: QuestionProps<SeparatingLineData>): ReactNode {
  const { setup, prompt, correctAnswer = '', solution } = question;
  const correctLine = parseDrawnLine(correctAnswer);
  if (!correctLine || !solution) return null;
  const isSeparable = solution.distance > 0;
  const errorCount = countLineErrors(correctLine, setup.dataset.points);
  return (
    <div className="flex flex-col in-data-projected:gap-2">
      <p className="font-bold in-data-projected:text-lead">
        {isSeparable ? 'Many lines work. Which\u00a0is\u00a0best?' : 'No line separates these points.'}
      </p>
      {isSeparable ? (
        <p>
          The middle of the band is furthest from the points. Its <b className="font-bold">margin</b>, the distance to
          the nearest point, is <b className="font-bold whitespace-nowrap">{formatDistance(solution.distance)}</b>.
          {prompt.maxErrorCount > 0 && ' That is too narrow to draw in.'}
        </p>
      ) : (
        <p>The best line that a search found makes {formatCount(errorCount, 'error')}.</p>
      )}
    </div>
  );
}
