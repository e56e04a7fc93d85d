import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import type { StudentClient } from '#lib/client/student-client.ts';
import {
  DEFAULT_PRACTICE_TOPIC,
  formatPracticeUrl,
  getTopicLabel,
  isMisconception,
} from '#lib/diagnosis/practice-topic.ts';
import { formatCount } from '#lib/notation/notation.ts';
import { QUESTION_TYPES } from '#lib/questions/registry.ts';
import { isRejection } from '#lib/rejection.ts';
import type { PastAnswer } from '#lib/room/voting/answer-history.ts';
import { ButtonLink } from '#app/_ui/button.tsx';
import { Card } from '#app/_ui/card.tsx';
import { FormError } from '#app/_ui/form-fields.tsx';
import { FormulaText } from '../math/formula-text.tsx';
import { useAnswerHistory } from './use-answer-history.ts';

/** The questions that `student` answered incorrectly or did not answer, each with a link to Practice. */
export function MissedQuestions({ student }: { student: StudentClient }): ReactNode {
  const history = useAnswerHistory(student);
  if (!history) return <p className="text-muted">Loading your answers…</p>;
  if (isRejection(history)) return <FormError message={history.message} />;

  if (history.length === 0) {
    return (
      <Card title="No questions to review" className="text-left">
        <p>No question was revealed in this lecture. The guide has the whole lesson, with questions to try.</p>
        <PracticeLink href="/learn">Open the guide</PracticeLink>
      </Card>
    );
  }
  const missedAnswers = history.filter(({ studentAnswer }) => !studentAnswer?.isCorrect);
  if (missedAnswers.length === 0) {
    return (
      <Card title="You missed nothing" className="border-accent! text-left">
        <p>You answered every question correctly. Practice has more, each chosen to test a common misconception.</p>
        <PracticeLink href={formatPracticeUrl(DEFAULT_PRACTICE_TOPIC)}>Open Practice</PracticeLink>
      </Card>
    );
  }
  return (
    <section className="flex flex-col gap-3 text-left">
      <h2 className="text-xl font-bold tracking-tight">{formatCount(missedAnswers.length, 'question')} to review</h2>
      <ol aria-label="Questions to review" className="flex flex-col gap-3">
        {missedAnswers.map((pastAnswer) => (
          <MissedQuestion key={pastAnswer.id} {...pastAnswer} />
        ))}
      </ol>
    </section>
  );
}

function MissedQuestion(props: PastAnswer): ReactNode {
  const { number, questionType, promptText, studentAnswer, correctAnswer, feedbackText, practiceTopic, scored } = props;
  const { title } = QUESTION_TYPES[questionType];
  return (
    <li>
      <Card className="gap-2!">
        <div>
          <h3 className="text-lg leading-tight font-semibold">
            {number}. {title}
            {!scored && <span className="text-sm font-normal text-muted"> Not scored</span>}
          </h3>
          <p className="text-sm text-muted">
            <FormulaText text={promptText} />
          </p>
        </div>
        <dl className="flex flex-wrap gap-x-6 gap-y-1">
          <div>
            <dt className="text-sm text-muted">Your answer</dt>
            <dd className="font-semibold">{studentAnswer ? <FormulaText text={studentAnswer.text} /> : 'No vote'}</dd>
          </div>
          <div>
            <dt className="text-sm text-muted">Correct answer</dt>
            <dd className="font-semibold text-accent">
              <FormulaText text={correctAnswer} />
            </dd>
          </div>
        </dl>
        {feedbackText && (
          <p className="rounded-xl bg-divider/50 px-3 py-2 leading-snug">
            <FormulaText text={feedbackText} />
          </p>
        )}
        <PracticeLink href={formatPracticeUrl(practiceTopic)}>
          Practice: {isMisconception(practiceTopic) ? getTopicLabel(practiceTopic) : title}
        </PracticeLink>
      </Card>
    </li>
  );
}

function PracticeLink({ href, children }: { href: string; children: ReactNode }): ReactNode {
  return (
    <ButtonLink href={href} className="justify-between! py-1 leading-tight whitespace-normal! text-accent">
      <span className="min-w-0">{children}</span>
      <ArrowRight className="size-[1.1em] shrink-0" />
    </ButtonLink>
  );
}
