// Autosaves speaker notes and the plan's title: to browser storage immediately, and to the room after `DEBOUNCE_MS`
// without an edit.
import { createStore, type StoreApi } from 'zustand/vanilla';
import { openPlanDrafts, type PlanDraft } from '../formats/browser-storage/plan-drafts.ts';
import type { ConsoleSlices } from '../room/core/slices.ts';
import type { Connection } from './connection.ts';
import { generateCommandId, type Device } from './device.ts';

type StopId = PlanDraft['stopId'];

/** `error` is the server's message for a rejected draft, which is retained. */
export type DraftState = PlanDraft & { error?: string };

export interface PlanAutosave {
  drafts: StoreApi<DraftState[]>;
  updateDraft(draft: PlanDraft): void;
  /** Sends the drafts that are waiting for the debounce timer. */
  flushDrafts(): void;
  /** Sends the drafts that a previous page load left in storage. */
  sendStoredDrafts(): void;
}

const DEBOUNCE_MS = 700;

export function createPlanAutosave(connection: Connection, device: Device): PlanAutosave {
  const storedDrafts = openPlanDrafts(device.storage, connection.code);
  const drafts = createStore<DraftState[]>(() => []);
  const unsentDrafts = new Map<StopId, PlanDraft>();
  const cancelCallbacks = new Map<StopId, () => void>();
  let cancelTimer: (() => void) | undefined;

  function setDraft(stopId: StopId, draft: DraftState | null): void {
    drafts.setState((currentDrafts) => replaceDraft(currentDrafts, stopId, draft), true);
  }

  function sendDraft(draft: PlanDraft): void {
    const { stopId, text } = draft;
    const id = generateCommandId(device);
    const command =
      stopId === null
        ? ({ type: 'rename-plan', id, title: text } as const)
        : ({ type: 'edit-stop', id, stop: stopId, change: { notes: text } } as const);

    // Cancel the retries of older text, so that it cannot be delivered after this draft.
    cancelCallbacks.get(stopId)?.();
    const cancelDelivery = connection.deliverCommand(command, (reply) => {
      if (unsentDrafts.has(stopId)) return;
      if (reply.rejected && reply.rejected !== 'no-stop') {
        setDraft(stopId, { ...draft, error: reply.message });
        return;
      }
      // Another tab may have stored newer text for the same field.
      const remainingDrafts = storedDrafts
        .read()
        .filter((otherDraft) => otherDraft.stopId !== stopId || otherDraft.text !== text);
      storedDrafts.write(remainingDrafts.length > 0 ? remainingDrafts : null);
      setDraft(stopId, null);
    });
    cancelCallbacks.set(stopId, cancelDelivery);
  }

  function flushDrafts(): void {
    cancelTimer?.();
    const batch = [...unsentDrafts.values()];
    unsentDrafts.clear();
    batch.forEach(sendDraft);
  }

  return {
    drafts,
    flushDrafts,
    updateDraft(draft) {
      storedDrafts.write(replaceDraft(storedDrafts.read(), draft.stopId, draft));
      setDraft(draft.stopId, draft);
      unsentDrafts.set(draft.stopId, draft);
      cancelTimer?.();
      cancelTimer = device.clock.scheduleTask(DEBOUNCE_MS, flushDrafts);
    },
    sendStoredDrafts() {
      for (const draft of storedDrafts.read()) {
        if (findDraft(drafts.getState(), draft.stopId)) continue;
        setDraft(draft.stopId, draft);
        sendDraft(draft);
      }
    },
  };
}

export function findDraft(drafts: readonly DraftState[], stopId: StopId): DraftState | undefined {
  return drafts.find((draft) => draft.stopId === stopId);
}

/** Returns `plan` with its title and notes replaced by `drafts`. */
export function applyDrafts(plan: ConsoleSlices['plan'], drafts: readonly PlanDraft[]): ConsoleSlices['plan'] {
  return {
    title: findDraft(drafts, null)?.text ?? plan.title,
    stops: plan.stops.map((entry) => {
      const draft = findDraft(drafts, entry.id);
      return draft ? { ...entry, stop: { ...entry.stop, notes: draft.text } } : entry;
    }),
  };
}

function replaceDraft(drafts: readonly DraftState[], stopId: StopId, draft: DraftState | null): DraftState[] {
  const otherDrafts = drafts.filter((otherDraft) => otherDraft.stopId !== stopId);
  return draft ? [...otherDrafts, draft] : otherDrafts;
}
