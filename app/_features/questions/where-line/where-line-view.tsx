import clsx from 'clsx';
import type { ReactNode } from 'react';
import {
  formatCount,
  formatFullNumber,
  formatShortNumber,
  formatWeightVector,
  listUpdateRules,
} from '#lib/notation/notation.ts';
import { computeInitialLine, type DrawnLine, getDataBounds, parseDrawnLine } from '#lib/plot/drawn-line.ts';
import type { AnswerCounts, Choice } from '#lib/questions/question-type.ts';
import type { DisplayedQuestion } from '#lib/questions/question.ts';
import { TOLERANCE_DEGREES, type WhereLineData } from '#lib/questions/where-line/where-line.ts';
import { FormulaText } from '#app/_features/math/formula-text.tsx';
import { StepArithmetic } from '#app/_features/math/step-arithmetic.tsx';
import { DraggableLine, listDraggableLineObstacles, STUDENT_LINE_STROKE } from '#app/_features/plot/draggable-line.tsx';
import { LineLegendEntry } from '#app/_features/plot/legend.tsx';
import { LINE_INPUT_HINT, LineForm } from '../line-form.tsx';
import { QuestionPoint } from '../question-point.tsx';
import type { QuestionFigureProps, QuestionFormProps, QuestionProps, QuestionView } from '../question-view.ts';
import { StepPlot } from '../step-question.tsx';
import { countLines, DELAYED_FADE_CLASS_NAME, getSubmittedLineStroke, SubmittedLines } from '../submitted-lines.tsx';

export const whereLineView: QuestionView<WhereLineData> = {
  Instructions,
  Figure,
  Form,
  Explanation,
  inputHint: LINE_INPUT_HINT,
};

const SHIFT_STEP_COUNT = 50;

function Instructions({ question }: QuestionProps<WhereLineData>): ReactNode {
  return (
    <>
      <QuestionPoint question={question} hasLearningRate />
      <div className="flex flex-col text-sm text-muted in-data-projected:gap-4 in-data-projected:text-body">
        <p data-question className="in-data-projected:text-lead">
          <FormulaText text={`It is a mistake, so ${listUpdateRules(question.setup.options).join(', ')}.`} />
        </p>
        <p>
          Place the new line to within {TOLERANCE_DEGREES}° and {formatFullNumber(String(question.prompt.tolerance))}{' '}
          units.
        </p>
      </div>
    </>
  );
}

function resolveDrawnLine(choice: Choice | undefined, { weights, setup }: DisplayedQuestion): DrawnLine {
  return parseDrawnLine(choice ?? '') ?? computeInitialLine(weights, getDataBounds(setup.dataset));
}

function Figure({ question, answerControls, answerCounts, className }: QuestionFigureProps): ReactNode {
  if (answerCounts) return <ClassLinesPlot question={question} answerCounts={answerCounts} className={className} />;
  const lineName = question.row ? 'new line' : 'current line';
  if (!answerControls || (answerControls.isClosed && !answerControls.choice))
    return (
      <StepPlot
        question={question}
        lineName={lineName}
        extraLegendEntries={!answerControls && <ClassLinesLegendEntry isHidden />}
        className={className}
      />
    );

  const line = resolveDrawnLine(answerControls.choice, question);
  return (
    <StepPlot
      question={question}
      lineName={lineName}
      className={clsx(className, !answerControls.isClosed && 'touch-none')}
      extraLegendEntries={<LineLegendEntry strokeStyle={STUDENT_LINE_STROKE}>your line</LineLegendEntry>}
      listObstacles={(viewport) => listDraggableLineObstacles(line, viewport, answerControls)}
      renderOverlay={(viewport) => <DraggableLine line={line} viewport={viewport} controls={answerControls} />}
    />
  );
}

function ClassLinesLegendEntry({ isHidden }: { isHidden?: boolean }): ReactNode {
  return (
    <LineLegendEntry strokeStyle={getSubmittedLineStroke('secondary')} isHidden={isHidden}>
      the class’s lines
    </LineLegendEntry>
  );
}

/** Plots every submitted line, and the correct line after a delay. */
function ClassLinesPlot({
  question,
  answerCounts,
  className,
}: QuestionFigureProps & { answerCounts: AnswerCounts }): ReactNode {
  const newWeights = formatWeightVector(formatShortNumber, question.row?.after ?? question.weights);
  return (
    <StepPlot
      question={question}
      label={`${formatCount(countLines(answerCounts), 'line')} drawn by the class, and the correct line, perpendicular to ${newWeights}.`}
      lineName="new line"
      extraLegendEntries={<ClassLinesLegendEntry />}
      weightsClassName={DELAYED_FADE_CLASS_NAME}
      className={className}
      renderUnderlay={(viewport) => (
        <SubmittedLines answerCounts={answerCounts} colorName="secondary" viewport={viewport} />
      )}
    />
  );
}

function Form({ question, ...controls }: QuestionFormProps): ReactNode {
  return (
    <LineForm
      line={resolveDrawnLine(controls.choice, question)}
      bounds={getDataBounds(question.setup.dataset)}
      shiftStepCount={SHIFT_STEP_COUNT}
      controls={controls}
    />
  );
}

function Explanation({ question: { row, setup } }: QuestionProps): ReactNode {
  return (
    row && (
      <>
        <StepArithmetic row={row} options={setup.options} omittedLines={['point', 'activation']} />
        <p className="text-muted">The new line is perpendicular to the new w.</p>
      </>
    )
  );
}
