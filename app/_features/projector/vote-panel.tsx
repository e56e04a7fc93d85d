// The panel beside the figure while a question is pending.
import clsx from 'clsx';
import type { ReactNode } from 'react';
import { hasLongNumbers, hasVeryLongNumbers } from '#lib/notation/long-numbers.ts';
import { listConcealedItems } from '#lib/questions/registry.ts';
import { SlideHeadline, SlidePanel } from '#app/_ui/slide.tsx';
import { FormulaText } from '../math/formula-text.tsx';
import { listChoiceTexts, needsChoiceList } from '../questions/answer-text.ts';
import { WhatIfNote } from '../questions/question-scene.tsx';
import { QuestionWeights } from '../questions/step-question.tsx';
import { QUESTION_VIEWS } from '../questions/view-registry.ts';
import { formatPrompt, HostActions, type VoteDisplayProps, VoteStatus, VoteTurnout } from './vote-parts.tsx';

/** A choice of more characters than this would wrap, and four wrapped choices do not fit in the panel. */
const MAX_CHOICE_LENGTHS = { normalPanel: 29, widePanel: 34 };

export function VotePanel({ question, slices: { tally }, action }: VoteDisplayProps): ReactNode {
  const { Instructions, hasShortInstructions } = QUESTION_VIEWS[question.questionType];
  const choices = listChoiceTexts(question);
  const maxChoiceLength = MAX_CHOICE_LENGTHS[hasVeryLongNumbers(question.setup) ? 'widePanel' : 'normalPanel'];
  const hasLongChoice = choices.some(({ text }) => text.length > maxChoiceLength);
  const hasChoiceList = needsChoiceList(choices);
  const isCompact = hasLongNumbers(question.setup);
  const isDataConcealed = listConcealedItems(question).some((item) => item === 'numbers' || item === 'picture');
  const hasSpaceForCaption = !question.whatIf && (!hasChoiceList || (question.scored && !isCompact));
  const hasLargeData = hasShortInstructions && !hasChoiceList && !isCompact && !isDataConcealed;
  return (
    <SlidePanel isWide={hasVeryLongNumbers(question.setup)}>
      <div data-question className="border-b border-divider pb-3">
        <SlideHeadline>{formatPrompt(question)}</SlideHeadline>
      </div>
      {question.whatIf && <WhatIfNote />}
      <div
        className={clsx(
          'flex grow flex-col justify-evenly gap-1',
          hasLargeData && '**:data-question:[--lead-size:var(--headline-size)]',
        )}
      >
        <QuestionWeights
          question={question}
          caption={hasSpaceForCaption ? 'Current weights:' : undefined}
          className="text-lead font-bold tracking-tight"
        />
        <Instructions question={question} />
      </div>
      {hasLongChoice && <p className="text-lead">The choices are on your phone.</p>}
      {choices.length > 0 && !hasLongChoice && (
        <ul
          aria-label="Choices"
          data-question
          className={clsx(
            'grid gap-2 text-lead font-semibold tracking-tight',
            !hasChoiceList && 'grid-cols-2 text-center',
          )}
        >
          {choices.map(({ choice, text }) => (
            <li
              key={choice}
              className={clsx('rounded-xl border-2 border-divider bg-card px-3', !hasChoiceList && 'py-4')}
            >
              <FormulaText text={text} />
            </li>
          ))}
        </ul>
      )}
      <VoteTurnout question={question} tally={tally} />
      <div className="flex flex-wrap items-center justify-between gap-x-3 text-muted">
        <VoteStatus question={question} />
        <HostActions>{action}</HostActions>
      </div>
    </SlidePanel>
  );
}
