import { memo, type ReactNode, type RefCallback, useMemo, useRef, useState } from 'react';
import type { HostClient } from '#lib/client/host-client.ts';
import type { GradedQuestion } from '#lib/grading/room-grades.ts';
import { formatWeights } from '#lib/notation/notation.ts';
import { QUESTION_FORMATS, getQuestionFormat } from '#lib/questions/question-formats.ts';
import { QUESTION_TYPES } from '#lib/questions/registry.ts';
import { computeVoteOutcome } from '#lib/room/voting/question-slices.ts';
import { usePrinting } from '#app/_browser/use-printing.ts';
import { Button } from '#app/_ui/button.tsx';
import { Card } from '#app/_ui/card.tsx';
import { SaveFigureButton } from '../figure-export/save-figure-button.tsx';
import { ExactText } from '../math/exact-text.tsx';
import { FormulaText } from '../math/formula-text.tsx';
import { RoundComparison } from '../questions/round-comparison.tsx';
import { AnswerDistributionChart } from '../questions/answer-distribution-chart.tsx';
import { formatCorrectAnswer } from '../questions/answer-text.ts';
import { QUESTION_VIEWS } from '../questions/view-registry.ts';
import type { GradesProps } from '../roster/use-grades.ts';

export function QuestionCards({ host, grades }: GradesProps): ReactNode {
  const isPrinting = usePrinting();
  return (
    <ol aria-label="Questions" className="grid grid-cols-1 gap-2 empty:hidden md:gap-4 xl:grid-cols-2 print:block">
      {grades.questions.map((gradedQuestion) => (
        <QuestionCard key={gradedQuestion.question.id} {...gradedQuestion} host={host} isPrinting={isPrinting} />
      ))}
    </ol>
  );
}

interface QuestionCardProps extends GradedQuestion {
  host: HostClient;
  isPrinting: boolean;
}

/** Memoized, because every join recomputes the grades. */
const QuestionCard = memo(function QuestionCard({
  question,
  number,
  answerCount,
  dropReason,
  host,
  isPrinting,
}: QuestionCardProps): ReactNode {
  const { questionType, setup, t, weights, whatIf, scored } = question;
  const { Figure, Explanation } = QUESTION_VIEWS[questionType];
  const definition = QUESTION_TYPES[questionType];
  const { subject } = definition;
  const outcome = useMemo(() => computeVoteOutcome(question), [question]);
  const [figureContainerRef, isNearViewport] = useIsNearViewport();
  const resultRef = useRef<HTMLDivElement>(null);
  const actionLabel = dropReason ? 'Restore' : 'Drop';
  const toggleDropped = (): void =>
    host.dispatch({
      type: 'adjust',
      adjustment: { type: dropReason ? 'restore' : 'drop', question: question.id },
    });

  return (
    <li className="@container grid grid-cols-1 break-inside-avoid print:my-3">
      <Card
        title={`${number}. ${QUESTION_FORMATS[getQuestionFormat(question)].label}`}
        className="relative gap-1! @3xs:[&>h2]:pr-20"
      >
        <Button
          variant={dropReason ? 'default' : 'ghost'}
          aria-label={`${actionLabel} question ${number}`}
          onClick={toggleDropped}
          className="top-2 right-2 self-start @3xs:absolute text-sm print:hidden"
        >
          {actionLabel}
        </Button>
        <p className="text-sm text-muted">
          {subject !== 'dataset' && (
            <>
              {whatIf ? 'What if' : `${setup.dataset.name}, t = ${t}`} ·{' '}
              <ExactText formatText={(notation) => formatWeights(notation, weights)} /> ·{' '}
            </>
          )}
          {subject === 'dataset' && !definition.getOwnData && `${setup.dataset.name} · `}
          {outcome.totals.voteCount} voted
          {!scored && ' · not scored'}
        </p>
        {dropReason && (
          <p className="text-sm font-semibold text-secondary">
            {dropReason === 'instructor'
              ? 'Dropped'
              : `Dropped, because ${answerCount === 0 ? 'nobody' : 'so few'} answered`}
            : it does not count.
          </p>
        )}
        <div ref={resultRef} className="grid grid-cols-1 gap-4 sm:grid-cols-[17rem_1fr]">
          <div ref={figureContainerRef} className="h-[min(15rem,110vw)] [--figure-size:min(0.75rem,4.5vw)]">
            {(isNearViewport || isPrinting) && (
              <Figure question={question} answerCounts={outcome.answerCounts} className="h-full [&_g]:animate-none!" />
            )}
          </div>
          <div className="flex min-w-0 flex-col gap-2 text-sm [--body-size:0.875rem] [--lead-size:0.875rem]">
            <p className="font-semibold">
              <FormulaText text={`Answer: ${formatCorrectAnswer(question)}`} />
            </p>
            <AnswerDistributionChart distribution={outcome} />
            <RoundComparison distribution={outcome} />
            <div className="border-t border-divider pt-2">
              <Explanation question={question} />
            </div>
          </div>
        </div>
        <SaveFigureButton
          variant="ghost"
          aria-label={`Save a figure of question ${number}`}
          containerRef={resultRef}
          nameParts={[`question ${number}`, (whatIf ?? setup).dataset.name]}
          className="mt-auto self-start text-sm print:hidden"
        />
      </Card>
    </li>
  );
});

/**
 * Returns a ref, and whether its element has come within one viewport of the visible area. Rendering fifty plots at
 * once would block the report.
 */
function useIsNearViewport(): [RefCallback<HTMLElement>, boolean] {
  const [isNearViewport, setNearViewport] = useState(false);
  const observeElement: RefCallback<HTMLElement> = (element) => {
    if (!element || isNearViewport) return undefined;
    const observer = new IntersectionObserver(
      (entries) => setNearViewport(entries.some(({ isIntersecting }) => isIntersecting)),
      { rootMargin: '100%' },
    );
    observer.observe(element);
    return () => observer.disconnect();
  };
  return [observeElement, isNearViewport];
}
