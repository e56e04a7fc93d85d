// Controls that ask, close and reveal a question, shared by the stage and the console.
import type { ReactNode } from 'react';
import { ASK_COMMAND, createRoundIntent } from '#lib/client/host-commands.ts';
import { hasLine } from '#lib/plot/geometry.ts';
import { QUESTION_FORMAT_NAMES, needsNextStep } from '#lib/questions/question-formats.ts';
import { needsDedicatedScene } from '#lib/questions/registry.ts';
import { isPending } from '#lib/questions/question.ts';
import { isProgressFinal } from '#lib/perceptron/run/run-snapshot.ts';
import { Button } from '#app/_ui/button.tsx';
import { Select } from '#app/_ui/form-fields.tsx';
import { QuestionFormatOptions } from '../questions/question-format-options.tsx';
import { useRoomSetting } from './optimistic-state.ts';
import type { HostProps } from './host-props.ts';

type VoteControlProps = HostProps & { className?: string };

/** The format select and the Cancel button share one slot, because only one of them applies at a time. */
export function VoteButtons({ host, slices, className }: VoteControlProps): ReactNode {
  const { question, setup, run, settings } = slices;
  const isQuestionPending = isPending(question);
  const isRunOver = isProgressFinal(setup, run) && needsNextStep(settings.format);
  const createEndVoteHandler = (type: 'reveal' | 'cancel') => (): void => {
    if (question) host.dispatch({ type, question: question.id });
  };

  return (
    <>
      {isQuestionPending ? (
        <Button className={className} onClick={createEndVoteHandler('cancel')}>
          Cancel
        </Button>
      ) : (
        <FormatSelect host={host} slices={slices} className={className} />
      )}
      <Button
        variant={isQuestionPending ? 'default' : 'primary'}
        disabled={isQuestionPending || isRunOver}
        title={isRunOver ? 'The run has finished. Press Reset, or choose another dataset.' : undefined}
        onClick={() => host.dispatch(ASK_COMMAND)}
      >
        Ask the class
      </Button>
      <Button
        variant={isQuestionPending ? 'primary' : 'default'}
        disabled={!isQuestionPending}
        onClick={createEndVoteHandler('reveal')}
      >
        Reveal
      </Button>
    </>
  );
}

function FormatSelect({ className = '', ...props }: VoteControlProps): ReactNode {
  const { value, onChange } = useRoomSetting(props, 'format');
  return (
    <Select
      aria-label="Question"
      title="What to ask"
      value={value}
      onChange={({ target }) => onChange(QUESTION_FORMAT_NAMES[target.selectedIndex] ?? value)}
      className={`truncate ${className}`}
    >
      <QuestionFormatOptions hasLine={hasLine(props.slices.run.weights)} />
    </Select>
  );
}

export function RoundButton({ host, slices, className }: VoteControlProps): ReactNode {
  if (!isPending(slices.question)) return null;
  const isOpen = slices.question.state === 'open';
  // Ignores the second click of a double click (`detail` ≥ 2), which would send the opposite command.
  return (
    <Button
      data-slide-control
      className={className}
      onClick={({ detail }) => detail < 2 && host.dispatch(createRoundIntent(isOpen ? 'close' : 'reopen'))}
    >
      {isOpen ? 'Close and discuss' : 'Vote again'}
    </Button>
  );
}

/**
 * Scores a question that is unscored because its step was displayed before, for example only during preparation or very
 * briefly.
 */
export function ScoreAnywayButton({ host, slices: { question } }: HostProps): ReactNode {
  if (!isPending(question) || question.scored) return null;
  return (
    <Button
      data-slide-control
      className="text-foreground"
      onClick={() => host.dispatch({ type: 'score', question: question.id })}
    >
      Score it anyway
    </Button>
  );
}

/** Dismisses a revealed result that fills the stage, without advancing the run. */
export function DismissResultButton({ host, slices: { question }, className }: VoteControlProps): ReactNode {
  if (question?.state !== 'revealed' || !needsDedicatedScene(question)) return null;
  return (
    <Button data-slide-control className={className} onClick={() => host.dispatch({ type: 'dismiss' })}>
      Return to the lesson
    </Button>
  );
}
