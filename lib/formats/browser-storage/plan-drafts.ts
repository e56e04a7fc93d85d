import { decodeEntries, openStoredValue, type Storage, type StoredValue } from './stored-value.ts';

/** An edit that the server has not acknowledged: a stop's notes, or the plan's title if `stopId` is null. */
export interface PlanDraft {
  stopId: string | null;
  text: string;
}

export function openPlanDrafts(storage: Storage, code: string): StoredValue<PlanDraft[]> {
  return openStoredValue(storage, `plan-drafts:${code}`, {
    decode: (json) =>
      decodeEntries(json, ({ stop, text }) =>
        (stop === null || typeof stop === 'string') && typeof text === 'string' ? { stopId: stop, text } : null,
      ),
    encode: (drafts) => drafts.map((draft) => ({ stop: draft.stopId, text: draft.text })),
  });
}
