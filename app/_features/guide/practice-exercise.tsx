import clsx from 'clsx';
import { type ReactNode, useState } from 'react';
import type { Exercise } from '#lib/diagnosis/practice.ts';
import { formatShortNumber } from '#lib/notation/notation.ts';
import type { Choice } from '#lib/questions/question-type.ts';
import { pickPublicFields } from '#lib/questions/question.ts';
import { isCorrect, QUESTION_TYPES } from '#lib/questions/registry.ts';
import { Button } from '#app/_ui/button.tsx';
import { Card } from '#app/_ui/card.tsx';
import { FormulaText } from '../math/formula-text.tsx';
import { formatCorrectAnswer } from '../questions/answer-text.ts';
import type { AnswerControls } from '../questions/question-view.ts';
import { QuestionWeights } from '../questions/step-question.tsx';
import { QUESTION_VIEWS } from '../questions/view-registry.ts';

interface PracticeExerciseProps {
  exercise: Exercise;
  /** Includes `exercise` once it is submitted. */
  answeredCount: number;
  onSubmit: (choice: Choice) => void;
  onNext: () => void;
}

/** One question, answered through the same views as on a student's page. Give it a new `key` for each `exercise`. */
export function PracticeExercise({ exercise, answeredCount, onSubmit, onNext }: PracticeExerciseProps): ReactNode {
  const [{ choice, status }, setAnswer] = useState<{ choice?: Choice; status: 'draft' | 'selected' | 'submitted' }>({
    status: 'draft',
  });
  const { title, isPlotted } = QUESTION_TYPES[exercise.questionType];
  const { Figure, Instructions, Form, Explanation } = QUESTION_VIEWS[exercise.questionType];
  const pendingQuestion = { ...pickPublicFields(exercise), setup: exercise.setup, weights: exercise.weights };
  const isSubmitted = status === 'submitted' && choice !== undefined;
  const isAnswerCorrect = isSubmitted && isCorrect(choice, exercise);
  const feedback =
    isSubmitted &&
    !isAnswerCorrect &&
    QUESTION_TYPES[exercise.questionType].buildFeedback(formatShortNumber, choice, exercise);

  function submitAnswer(submittedChoice: Choice): void {
    setAnswer({ choice: submittedChoice, status: 'submitted' });
    onSubmit(submittedChoice);
  }

  const answerControls: AnswerControls = {
    choice,
    isClosed: isSubmitted,
    onDraft: (draftChoice) => setAnswer({ choice: draftChoice, status: 'draft' }),
    // An answer on the plot takes several taps or drags, so it waits for the Check button.
    onAnswer: isPlotted ? (selectedChoice) => setAnswer({ choice: selectedChoice, status: 'selected' }) : submitAnswer,
  };

  return (
    <>
      <Figure
        question={isSubmitted ? exercise : pendingQuestion}
        answerControls={answerControls}
        className="h-60 text-xs md:h-[26rem] md:text-sm"
      />
      <Card className="min-h-80 gap-2!">
        <QuestionWeights
          question={isSubmitted ? { ...exercise, row: undefined } : pendingQuestion}
          className="text-xl font-bold tracking-tight"
        />
        <h3 ref={focusIfFocusLost} tabIndex={-1} className="text-lg font-semibold outline-none">
          {answeredCount + Number(!isSubmitted)}. {title}
        </h3>
        <div role="status" className="flex flex-col gap-2 empty:absolute">
          {isSubmitted && (
            <>
              <p
                className={clsx(
                  'rounded-xl px-3 py-1.5',
                  isAnswerCorrect ? 'bg-accent text-on-accent' : 'bg-divider/60',
                )}
              >
                <strong className="block font-bold">{isAnswerCorrect ? 'Correct' : 'Not this time'}</strong>{' '}
                {feedback && (
                  <span className="mb-1 block leading-snug font-medium">
                    <FormulaText text={feedback.text} />{' '}
                  </span>
                )}
                Answer: <FormulaText text={formatCorrectAnswer(exercise)} />
              </p>
              <Explanation question={exercise} />
            </>
          )}
        </div>
        {!isSubmitted && <Instructions question={pendingQuestion} />}
        <div className="mt-auto grid gap-2">
          {isSubmitted ? (
            <Button ref={focusElement} variant="primary" size="large" onClick={({ detail }) => detail < 2 && onNext()}>
              Next question
            </Button>
          ) : (
            <Form question={pendingQuestion} {...answerControls} />
          )}
          {isPlotted && !isSubmitted && (
            <Button
              variant="primary"
              disabled={status === 'draft'}
              onClick={() => choice !== undefined && submitAnswer(choice)}
            >
              Check
            </Button>
          )}
        </div>
      </Card>
    </>
  );
}

/** The focused button has been unmounted, which would otherwise reset keyboard focus to the top of the page. */
function focusElement(element: HTMLElement | null): void {
  element?.focus({ preventScroll: true });
}

function focusIfFocusLost(element: HTMLElement | null): void {
  if (document.activeElement === document.body) focusElement(element);
}
