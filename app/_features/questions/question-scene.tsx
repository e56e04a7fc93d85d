import type { ReactNode } from 'react';
import type { DisplayedQuestion } from '#lib/questions/question.ts';
import type { AnswerCounts } from '#lib/questions/answer-distribution.ts';
import { Slide, SLIDE_FIGURE_CLASS_NAME, SlidePanel } from '#app/_ui/slide.tsx';
import { QuestionWeights } from './step-question.tsx';
import { QUESTION_VIEWS } from './view-registry.ts';

interface QuestionSceneProps {
  question: DisplayedQuestion;
  answerCounts?: AnswerCounts;
  /** The panel of the vote, or of its result. The default panel has only the weights. */
  children?: ReactNode;
}

/**
 * Displays a question in place of a scene. It receives neither the run's history nor its outcome, so it cannot leak
 * them.
 */
export function QuestionScene({ question, answerCounts, children }: QuestionSceneProps): ReactNode {
  const { Figure } = QUESTION_VIEWS[question.questionType];
  return (
    <Slide>
      <Figure question={question} answerCounts={answerCounts} className={SLIDE_FIGURE_CLASS_NAME} />
      {children ?? (
        <SlidePanel>
          {question.whatIf && <WhatIfNote />}
          <QuestionWeights question={question} className="text-lead font-bold tracking-tight" />
        </SlidePanel>
      )}
    </Slide>
  );
}

export function WhatIfNote(): ReactNode {
  return (
    <p className="text-muted">
      <b className="font-bold text-secondary">What if?</b> This case is not part of the run.
    </p>
  );
}
