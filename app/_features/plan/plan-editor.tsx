import { type ReactNode, useState } from 'react';
import { useStore } from 'zustand';
import { applyDrafts } from '#lib/client/plan-autosave.ts';
import type { HostCommandInput } from '#lib/client/host-commands.ts';
import { formatCount } from '#lib/notation/notation.ts';
import { MAX_TITLE_LENGTH, type Stop } from '#lib/room/plan/plan.ts';
import { describeStop } from '#lib/room/plan/stop-description.ts';
import { extractPlan } from '#lib/room/core/state.ts';
import { downloadTextFile } from '#app/_browser/download.ts';
import { Button } from '#app/_ui/button.tsx';
import { Card } from '#app/_ui/card.tsx';
import { FormError, TextField } from '#app/_ui/form-fields.tsx';
import { UndoNotice } from '#app/_ui/undo-notice.tsx';
import { useRequest } from '#app/_ui/use-request.ts';
import { useEventListener } from '#app/_browser/use-event-listener.ts';
import { PlanPicker } from './plan-picker.tsx';
import type { ConsoleProps } from '../host/host-props.ts';
import { DraftStatus } from './draft-status.tsx';
import { StopEditor } from './stop-editor.tsx';
import { useQuestionErrors } from './use-question-errors.ts';

interface UndoEntry {
  text: string;
  command: HostCommandInput;
}

export function PlanEditor(props: ConsoleProps): ReactNode {
  const { host, slices } = props;
  const { planAutosave } = host;
  const plan = applyDrafts(slices.plan, useStore(planAutosave.drafts));
  const { title, stops } = plan;
  const getQuestionError = useQuestionErrors(slices.plan.stops);
  const [openStopId, setOpenStopId] = useState<string | null>(null);
  const [restoredStopId, setRestoredStopId] = useState<string | null>(null);
  const [undoStack, setUndoStack] = useState<UndoEntry[]>([]);
  const { error, trackRequest } = useRequest();
  const lastUndoEntry = undoStack.at(-1);
  const invalidStopNumbers = stops.flatMap((entry, index) => (getQuestionError(entry) ? [index + 1] : []));

  // Closing the tab fires no blur event on the focused field.
  const flushDrafts = (): void => planAutosave.flushDrafts();
  useEventListener('visibilitychange', flushDrafts);

  function dispatchCommand(command: HostCommandInput, onSaved: () => void): void {
    flushDrafts();
    trackRequest(host.tryDispatch(command), onSaved);
  }

  function deleteStop(stopId: string, stop: Stop, index: number): void {
    dispatchCommand({ type: 'delete-stop', stop: stopId }, () => {
      setRestoredStopId(null);
      const text = `Deleted stop ${index + 1}: ${describeStop(stop).activity}`;
      setUndoStack((stack) => [...stack, { text, command: { type: 'restore-stop', stop: stopId } }]);
    });
  }

  /**
   * Called after this render's `plan` has been replaced. Its stop ids no longer exist, so all earlier undo entries are
   * discarded.
   */
  function recordReplacement(): void {
    const text = `Discarded the plan of ${formatCount(stops.length, 'stop')}.`;
    setUndoStack(stops.length > 0 ? [{ text, command: { type: 'load-plan', plan: extractPlan(plan) } }] : []);
  }

  function undoChange(entry: UndoEntry): void {
    const { command } = entry;
    dispatchCommand(command, () => {
      if (command.type === 'restore-stop') setRestoredStopId(command.stop);
      // Restoring a plan replaces the current one, which may have been edited too.
      if (command.type === 'load-plan') recordReplacement();
      else setUndoStack((stack) => stack.filter((otherEntry) => otherEntry !== entry));
    });
  }

  return (
    <Card title="Lesson plan">
      <PlanPicker {...props} onLoaded={recordReplacement} />
      {stops.length > 0 && (
        <>
          <TextField
            label="Title"
            value={title}
            maxLength={MAX_TITLE_LENGTH}
            onChange={({ target }) => planAutosave.updateDraft({ stopId: null, text: target.value })}
            onBlur={flushDrafts}
          />
          <DraftStatus host={host} stopId={null} />
          {invalidStopNumbers.length > 0 && (
            <p role="status" className="text-sm font-medium">
              {`${formatCount(invalidStopNumbers.length, 'question')} cannot be asked: see stop ${invalidStopNumbers.join(', stop ')}.`}
            </p>
          )}
          <ol aria-label="Stops" className="relative -mx-2 max-h-[32rem] overflow-y-auto">
            {stops.map((entry, index) => (
              <StopEditor
                key={entry.id}
                {...props}
                {...entry}
                index={index}
                questionError={getQuestionError(entry)}
                isOpen={entry.id === openStopId}
                isRestored={entry.id === restoredStopId}
                onToggle={() => setOpenStopId(entry.id === openStopId ? null : entry.id)}
                onDelete={() => deleteStop(entry.id, entry.stop, index)}
              />
            ))}
          </ol>
        </>
      )}
      <FormError message={error} />
      {lastUndoEntry && (
        <UndoNotice key={undoStack.length} text={lastUndoEntry.text} onUndo={() => undoChange(lastUndoEntry)} />
      )}
      <div className="flex flex-wrap gap-2 text-sm">
        <Button onClick={() => host.dispatch({ type: 'add-stop' })}>Add a stop here</Button>
        <SavePlanButton {...props} />
      </div>
    </Card>
  );
}

export function SavePlanButton({ host, slices }: ConsoleProps): ReactNode {
  async function downloadPlan(): Promise<void> {
    const { serializePlanFile } = await import('#lib/formats/plan-file.ts');
    // Waits for the host commands that were dispatched before this click.
    await host.tryDispatch(() => null);
    const savedPlan = host.store.getState().slices?.plan ?? slices.plan;
    const plan = extractPlan(applyDrafts(savedPlan, host.planAutosave.drafts.getState()));
    await downloadTextFile(`${plan.title.trim() || 'Lesson'}.plan.json`, 'application/json', [serializePlanFile(plan)]);
  }
  return slices.plan.stops.length > 0 && <Button onClick={() => void downloadPlan()}>Save the plan</Button>;
}
