import type { ReactNode } from 'react';
import { useStore } from 'zustand';
import type { HostClient } from '#lib/client/host-client.ts';
import { findDraft } from '#lib/client/plan-autosave.ts';
import { FormError } from '#app/_ui/form-fields.tsx';

/** Shows why the notes of stop `stopId`, or the plan's title if `stopId` is null, have not been saved on the server. */
export function DraftStatus({ host, stopId }: { host: HostClient; stopId: string | null }): ReactNode {
  const draft = useStore(host.planAutosave.drafts, (drafts) => findDraft(drafts, stopId));
  const isBlocked = useStore(
    host.store,
    ({ connectionStatus, storageError }) => connectionStatus !== 'connected' || storageError !== null,
  );
  if (draft?.error) return <FormError message={`Not saved in the room. ${draft.error}`} />;
  if (!draft || !isBlocked) return null;
  return (
    <p role="status" className="text-sm text-muted">
      Kept in this browser until the server can save it.
    </p>
  );
}
