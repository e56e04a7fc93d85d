import clsx from 'clsx';
import { ArrowDown, ArrowUp, ChevronRight, Trash2, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { MAX_NOTES_LENGTH, type Stop } from '#lib/room/plan/plan.ts';
import { describeStop } from '#lib/room/plan/stop-description.ts';
import { QUESTION_FORMAT_NAMES } from '#lib/questions/question-formats.ts';
import { isPending } from '#lib/questions/question.ts';
import { Button } from '#app/_ui/button.tsx';
import { Select, TextArea } from '#app/_ui/form-fields.tsx';
import { QuestionFormatOptions } from '../questions/question-format-options.tsx';
import { useOptimisticState } from '../host/optimistic-state.ts';
import type { ConsoleProps } from '../host/host-props.ts';
import { DraftStatus } from './draft-status.tsx';

interface StopEditorProps extends ConsoleProps {
  id: string;
  stop: Stop;
  index: number;
  /** Why the stop's question cannot be asked. */
  questionError: string | null;
  isOpen: boolean;
  /** When it becomes true the stop takes the focus, because the Undo button that had it is removed. */
  isRestored: boolean;
  onToggle: () => void;
  onDelete: () => void;
}

export function StopEditor(props: StopEditorProps): ReactNode {
  const { host, slices, id, stop, index, questionError, isOpen, isRestored, onToggle } = props;
  const { activity, location } = describeStop(stop);
  const isCurrent = index === slices.planProgress.currentIndex;
  return (
    <li
      ref={isCurrent ? scrollListToItem : undefined}
      aria-current={isCurrent ? 'step' : undefined}
      className="rounded-lg px-2 py-1 aria-[current]:bg-accent-soft"
    >
      <div className="flex items-center gap-2">
        <button
          ref={isRestored ? focusButton : undefined}
          type="button"
          aria-expanded={isOpen}
          onClick={onToggle}
          className="flex min-w-0 flex-1 cursor-pointer items-center gap-1 text-left"
        >
          <ChevronRight className={clsx('size-4 shrink-0 text-muted', isOpen && 'rotate-90')} />
          <span className="w-6 shrink-0 text-sm text-muted tabular-nums">{index + 1}</span>
          <span className="min-w-0 leading-tight">
            <span className="block truncate font-medium">{activity}</span>
            <span className="block truncate text-sm text-muted">{location}</span>
          </span>
        </button>
        <Button
          className="text-xs"
          aria-label={`Go to stop ${index + 1}`}
          disabled={isPending(slices.question)}
          onClick={() => host.dispatch({ type: 'go-to-stop', to: id })}
        >
          Go
        </Button>
      </div>
      {questionError && (
        <p className="flex gap-1 pb-1 text-sm font-medium">
          <TriangleAlert className="mt-0.5 size-4 shrink-0 text-secondary" />
          <span>{`This question cannot be asked here. ${questionError}`}</span>
        </p>
      )}
      {isOpen && <StopDetails {...props} />}
    </li>
  );
}

function focusButton(button: HTMLButtonElement | null): void {
  button?.focus();
}

/** Scrolls only the list. `scrollIntoView` would also scroll the page, and move the remote's buttons during use. */
function scrollListToItem(item: HTMLLIElement | null): void {
  item?.parentElement?.scrollTo({ top: item.offsetTop - 2 * item.offsetHeight });
}

function StopDetails({ host, slices, id, stop, index, onDelete }: StopEditorProps): ReactNode {
  const [{ question }, editStop] = useOptimisticState(host, { question: stop.question }, (change) => ({
    type: 'edit-stop',
    stop: id,
    change,
  }));
  const createMoveHandler = (offset: 1 | -1) => (): void => host.dispatch({ type: 'move-stop', stop: id, offset });

  return (
    <div className="flex flex-col gap-2 py-2 text-sm">
      <TextArea
        aria-label="Notes"
        placeholder="Speaker notes"
        rows={4}
        maxLength={MAX_NOTES_LENGTH}
        value={stop.notes}
        onChange={({ target }) => host.planAutosave.updateDraft({ stopId: id, text: target.value })}
        onBlur={() => host.planAutosave.flushDrafts()}
      />
      <DraftStatus host={host} stopId={id} />
      <div className="flex gap-1">
        <Select
          aria-label="Ask at this stop"
          value={question ?? ''}
          onChange={({ target }) => editStop({ question: QUESTION_FORMAT_NAMES[target.selectedIndex - 1] ?? null })}
          className="flex-1 truncate"
        >
          <option value="">No question</option>
          <QuestionFormatOptions />
        </Select>
        <Button aria-label="Move up" disabled={index === 0} onClick={createMoveHandler(-1)}>
          <ArrowUp className="size-4" />
        </Button>
        <Button aria-label="Move down" disabled={index === slices.plan.stops.length - 1} onClick={createMoveHandler(1)}>
          <ArrowDown className="size-4" />
        </Button>
        <Button aria-label="Delete" onClick={onDelete}>
          <Trash2 className="size-4" />
        </Button>
      </div>
    </div>
  );
}
