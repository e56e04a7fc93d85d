// A vote and its result, under a scene that has no panel for them.
import type { ReactNode } from 'react';
import { buildPointFormula } from '#lib/notation/notation.ts';
import { FormulaView } from '../math/formula-view.tsx';
import { AnswerDistributionChart } from '../questions/answer-distribution-chart.tsx';
import { RoundComparison } from '../questions/round-comparison.tsx';
import { getQuestionPoint } from '../questions/step-question.tsx';
import {
  AnswerHeading,
  formatPrompt,
  HostActions,
  type VoteDisplayProps,
  VoteStatus,
  VoteTurnout,
} from './vote-parts.tsx';

/** Its height is the same during the vote and after the reveal, so that the scene above it is laid out once. */
export function VoteStrip({ question, slices: { outcome, tally }, action }: VoteDisplayProps): ReactNode {
  return (
    <section className="grid shrink-0 items-center gap-x-6 gap-y-2 border-t-2 border-accent pt-2 text-body @3xl:h-[6rem] @3xl:grid-cols-[auto_minmax(0,1fr)_auto]">
      <div data-question className="text-lead">
        {outcome ? (
          <AnswerHeading question={question} maxHeadlineLength={0} />
        ) : (
          <h2 className="font-bold tracking-tight">{formatPrompt(question)}</h2>
        )}
        <p className="font-medium">
          {!outcome && <span className="sr-only">Next point: </span>}
          <FormulaView formula={(notation) => buildPointFormula(notation, getQuestionPoint(question))} />
        </p>
      </div>
      {outcome ? (
        <>
          <AnswerDistributionChart distribution={outcome} maxCauseCount={0} />
          <RoundComparison distribution={outcome} className="max-w-[16em]" />
        </>
      ) : (
        <>
          <div>
            <VoteTurnout question={question} tally={tally} />
            <VoteStatus question={question} />
          </div>
          <HostActions className="flex-col">{action}</HostActions>
        </>
      )}
    </section>
  );
}
