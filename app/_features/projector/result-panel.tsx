// The panel beside the figure after the reveal.
import clsx from 'clsx';
import type { ReactNode } from 'react';
import { hasLongNumbers, hasVeryLongNumbers } from '#lib/notation/long-numbers.ts';
import { QUESTION_TYPES } from '#lib/questions/registry.ts';
import { SlidePanel } from '#app/_ui/slide.tsx';
import { VerdictNote } from '../math/verdict-note.tsx';
import { AnswerDistributionChart } from '../questions/answer-distribution-chart.tsx';
import { WhatIfNote } from '../questions/question-scene.tsx';
import { RoundComparison } from '../questions/round-comparison.tsx';
import { QuestionWeights } from '../questions/step-question.tsx';
import { QUESTION_VIEWS } from '../questions/view-registry.ts';
import { AnswerHeading, HostActions, type VoteDisplayProps } from './vote-parts.tsx';

/** An answer of more characters than this would wrap at the size of a headline. */
const MAX_HEADLINE_ANSWER_LENGTH = 16;

/** A bar's text of more characters than this would wrap at the size of `text-lead`. */
const MAX_LARGE_BAR_TEXT_LENGTH = 16;

export function ResultPanel({ question, slices: { outcome }, runSnapshot, action }: VoteDisplayProps): ReactNode {
  const { Explanation } = QUESTION_VIEWS[question.questionType];
  const { subject } = QUESTION_TYPES[question.questionType];
  const isAboutRun = subject === 'step' && !question.whatIf;
  const hasVerdict = isAboutRun && !runSnapshot.nextPoint;
  const isCompact = hasLongNumbers(question.setup);
  const isUpdated = question.row?.updated ?? false;
  const hasLargeBars =
    outcome?.bars.length === 2 && outcome.bars.every(({ text }) => text.length <= MAX_LARGE_BAR_TEXT_LENGTH);
  const isSpacious = !isCompact && !hasVerdict && (!isUpdated || (hasLargeBars && !outcome.answerChanges));
  const hasSpaceForWeights = isAboutRun && hasLargeBars && !isCompact && !(hasVerdict && isUpdated);
  return (
    <SlidePanel isWide={hasVeryLongNumbers(question.setup)}>
      <div className="border-b border-divider pb-3">
        <AnswerHeading question={question} maxHeadlineLength={MAX_HEADLINE_ANSWER_LENGTH} />
      </div>
      {question.whatIf && <WhatIfNote />}
      <div className={clsx('flex flex-col', isSpacious ? 'gap-4 py-1 *:aria-[label=Arithmetic]:gap-4' : 'gap-2')}>
        <Explanation question={question} />
        <div className={hasSpaceForWeights ? 'flex flex-wrap items-baseline gap-x-2' : 'sr-only'}>
          {isAboutRun && <p className="text-muted">{isUpdated ? 'Now' : 'Still'}</p>}
          <QuestionWeights question={question} className="text-lead font-bold tracking-tight" />
        </div>
      </div>
      {hasVerdict && <VerdictNote runSnapshot={runSnapshot} />}
      {outcome && (
        <div className="flex grow flex-col justify-end gap-1.5">
          <div className="flex items-center justify-between gap-3">
            {outcome.answerChanges ? (
              <RoundComparison distribution={outcome} hidesCounts={isUpdated && !hasLargeBars} />
            ) : (
              <p className="text-muted">How the class voted</p>
            )}
            <HostActions>{action}</HostActions>
          </div>
          <AnswerDistributionChart
            distribution={outcome}
            maxCauseCount={outcome.answerChanges || hasVerdict ? 0 : 1}
            className={clsx('grow', hasLargeBars ? 'max-h-[13rem] text-lead' : 'max-h-[20rem]')}
          />
        </div>
      )}
    </SlidePanel>
  );
}
