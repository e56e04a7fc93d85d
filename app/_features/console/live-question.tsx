import type { ReactNode } from 'react';
import { getPointAtStep } from '#lib/perceptron/problem.ts';
import { isRunControlled } from '#lib/scenes/controls.ts';
import { getFormatType, needsNextStep } from '#lib/questions/question-formats.ts';
import { QUESTION_TYPES } from '#lib/questions/registry.ts';
import { isPending } from '#lib/questions/question.ts';
import { shouldSuggestDiscussion } from '#lib/questions/rounds.ts';
import type { AnswerDistribution } from '#lib/questions/answer-distribution.ts';
import type { PendingQuestion } from '#lib/room/voting/question-slices.ts';
import { Countdown } from '#app/_ui/countdown.tsx';
import { RoundComparison } from '../questions/round-comparison.tsx';
import { WeightsDisplay } from '../math/weights-display.tsx';
import { NextPoint } from '../math/next-point.tsx';
import { AnswerDistributionChart } from '../questions/answer-distribution-chart.tsx';
import { DismissResultButton, RoundButton, ScoreAnywayButton } from '../host/vote-controls.tsx';
import type { ConsoleProps } from '../host/host-props.ts';

/** Shows the host the correct answer and the answer distribution before the reveal. */
export function LiveQuestion(props: ConsoleProps): ReactNode {
  const { setup, run, sceneState, question, preview, answerDistribution, outcome, settings } = props.slices;
  if (isPending(question) && answerDistribution)
    return <LiveVote {...props} question={question} distribution={answerDistribution} />;

  // `preview` says whether the next step updates the weights.
  const isPreviewTheAnswer = getFormatType(settings.format)?.asksWhetherStepUpdates;
  return (
    <>
      {preview ? (
        <div>
          {!isRunControlled(sceneState) && needsNextStep(settings.format) && (
            <p className="text-sm text-muted">Asking returns to the run on {setup.dataset.name}.</p>
          )}
          {outcome && isPreviewTheAnswer && <p className="text-muted">If you ask now</p>}
          <NextPoint point={getPointAtStep(setup.dataset.points, run.t)} />
          <AnswerPreview label={isPreviewTheAnswer ? 'Correct answer' : 'Next step'} text={preview} />
        </div>
      ) : (
        <p className="text-muted">The run is over, so there is no next point.</p>
      )}
      {outcome ? (
        <>
          <p className="text-muted">The last vote</p>
          <AnswerDistributionChart distribution={outcome} />
          <RoundComparison distribution={outcome} className="text-sm" />
          <DismissResultButton {...props} className="mt-1 text-sm" />
        </>
      ) : (
        <p className="mt-auto text-muted">Votes will appear here as they arrive. The class cannot see them.</p>
      )}
    </>
  );
}

function LiveVote({
  question,
  distribution,
  ...props
}: ConsoleProps & { question: PendingQuestion; distribution: AnswerDistribution }): ReactNode {
  const { tally, preview } = props.slices;
  const isRevote = question.roundId !== question.id;
  const ownData = QUESTION_TYPES[question.questionType].getOwnData?.(question);
  return (
    <>
      <div className="mb-1 flex gap-2 text-sm">
        <RoundButton {...props} className="flex-1" />
        <ScoreAnywayButton {...props} />
      </div>
      {ownData && <WeightsDisplay runSnapshot={ownData} />}
      <AnswerPreview label="Correct answer" text={preview} />
      <p className="font-semibold tabular-nums">
        {tally.votedCount} of {tally.joinedCount} voted{isRevote && ' again'}
        {!question.scored && ' (not scored)'}
        {question.state === 'closed' && ', now closed'}
        {question.endsAt !== undefined && <Countdown endsAt={question.endsAt} className="float-right" />}
      </p>
      <AnswerDistributionChart distribution={distribution} />
      {isRevote && (
        <p className="py-1 text-sm text-muted">The bars include earlier answers from those who have not voted again.</p>
      )}
      {!isRevote && shouldSuggestDiscussion(distribution.totals) && (
        <p className="rounded-lg bg-accent-soft px-2 py-1 text-sm">Answers are divided: discuss, then vote again.</p>
      )}
    </>
  );
}

function AnswerPreview({ label, text }: { label: string; text: string | null }): ReactNode {
  return (
    <p>
      <span className="text-muted">{label}:</span> <b className="font-bold text-accent">{text}</b>
    </p>
  );
}
