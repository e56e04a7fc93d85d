import clsx from 'clsx';
import type { ReactNode } from 'react';
import { hasVeryLongNumbers } from '#lib/notation/long-numbers.ts';
import { buildPointFormula, buildWeightsFormula } from '#lib/notation/notation.ts';
import type { UpdateOrNotData } from '#lib/questions/update-or-not/update-or-not.ts';
import { FormulaView } from '#app/_features/math/formula-view.tsx';
import { ChoiceButtons } from '../choice-buttons.tsx';
import { QuestionPoint } from '../question-point.tsx';
import { getQuestionPoint, UpdateRuleNote, StepPlot, StepExplanation } from '../step-question.tsx';
import type { QuestionFigureProps, QuestionProps, QuestionView } from '../question-view.ts';

export const updateOrNotView: QuestionView<UpdateOrNotData> = {
  Instructions,
  Figure,
  Form: ChoiceButtons,
  Explanation: StepExplanation,
  hasShortInstructions: true,
};

function Instructions({ question }: QuestionProps<UpdateOrNotData>): ReactNode {
  const { displayMode } = question.prompt;
  return (
    <>
      {displayMode === 'picture' && (
        <p aria-hidden className="in-data-projected:text-lead">
          The next point is circled. The arrow points to the +1 side.
        </p>
      )}
      <QuestionPoint question={question} isVisible={displayMode === undefined} />
      <UpdateRuleNote question={question} />
    </>
  );
}

function Figure({ question, className }: QuestionFigureProps<UpdateOrNotData>): ReactNode {
  const displayMode = question.correctAnswer === undefined ? question.prompt.displayMode : undefined;
  if (displayMode !== 'numbers')
    return <StepPlot question={question} hidesNumbers={displayMode === 'picture'} className={className} />;

  const { weights, setup } = question;
  return (
    <div
      className={clsx(
        '[container-type:size] flex items-center justify-center rounded-2xl border border-divider bg-card',
        className,
      )}
    >
      <div
        data-question
        className={clsx(
          'flex flex-col gap-[0.7em] leading-tight font-bold tracking-tight *:flex *:flex-col',
          hasVeryLongNumbers(setup) ? 'text-lead' : 'text-[min(9.5cqw,14cqh)]',
        )}
      >
        <FormulaView formula={(notation) => buildWeightsFormula(notation, weights)} />
        <FormulaView formula={(notation) => buildPointFormula(notation, getQuestionPoint(question))} />
      </div>
    </div>
  );
}
