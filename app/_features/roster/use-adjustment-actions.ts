import type { HostClient } from '#lib/client/host-client.ts';
import type { RequestedChange } from '#lib/room/adjustments/change-schema.ts';
import { useRequest } from '#app/_ui/use-request.ts';

export interface AdjustmentActions {
  error: string | null;
  applyAdjustment: (adjustment: RequestedChange, onSaved?: () => void) => void;
  undoAdjustment: (adjustmentId: number) => void;
}

/** For a form that stays open, and shows the effect of each adjustment once the server has saved it. */
export function useAdjustmentActions(host: HostClient): AdjustmentActions {
  const { error, trackRequest } = useRequest();
  return {
    error,
    applyAdjustment: (adjustment, onSaved) => trackRequest(host.tryDispatch({ type: 'adjust', adjustment }), onSaved),
    undoAdjustment: (adjustmentId) => trackRequest(host.tryDispatch({ type: 'undo-adjustment', adjustmentId })),
  };
}
