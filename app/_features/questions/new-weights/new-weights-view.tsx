import type { ReactNode } from 'react';
import { WEIGHT_SYMBOLS } from '#lib/notation/formulas.ts';
import { hasLongNumbers } from '#lib/notation/long-numbers.ts';
import type { NewWeightsData } from '#lib/questions/new-weights/new-weights.ts';
import { StepArithmetic } from '#app/_features/math/step-arithmetic.tsx';
import { ChoiceButtons } from '../choice-buttons.tsx';
import { QuestionPoint } from '../question-point.tsx';
import { UpdateRuleNote, StepPlot } from '../step-question.tsx';
import type { QuestionFormProps, QuestionProps, QuestionView } from '../question-view.ts';
import { TypedNumbersForm } from '../typed-numbers-form.tsx';

export const newWeightsView: QuestionView<NewWeightsData> = {
  Instructions,
  Figure: StepPlot,
  Form,
  Explanation,
  hasShortInstructions: true,
};

function Instructions({ question }: QuestionProps<NewWeightsData>): ReactNode {
  return (
    <>
      <QuestionPoint question={question} hasLearningRate />
      <UpdateRuleNote question={question} />
      {!question.prompt.choices && (
        <p className="hidden text-muted in-data-projected:block">Type the new weights on your phone.</p>
      )}
    </>
  );
}

/** The arithmetic of an update shares the panel with up to four answers, so it is shortened if space is short. */
function Explanation({ question: { row, setup, whatIf } }: QuestionProps): ReactNode {
  if (!row) return null;
  const omittedLines: ('point' | 'activation')[] = [];
  if (row.updated && (whatIf || hasLongNumbers(setup))) omittedLines.push('point');
  if (row.updated && hasLongNumbers(setup)) omittedLines.push('activation');
  return <StepArithmetic row={row} options={setup.options} omittedLines={omittedLines} />;
}

function Form(props: QuestionFormProps<NewWeightsData>): ReactNode {
  return props.question.prompt.choices ? <ChoiceButtons {...props} /> : <TypedWeightsForm {...props} />;
}

function TypedWeightsForm({ question, onAnswer, ...answerControls }: QuestionFormProps): ReactNode {
  const hasBias = question.setup.options.bias;
  return (
    <TypedNumbersForm
      {...answerControls}
      fields={WEIGHT_SYMBOLS.slice(0, hasBias ? 3 : 2).map((name) => ({ name, label: `New ${name}` }))}
      onAnswer={(choice) => onAnswer(hasBias ? choice : `${choice},0`)}
    />
  );
}
