import { type RefCallback, useEffect } from 'react';
import { createStore, useStore } from 'zustand';
import { listVisits } from '#lib/client/visits.ts';
import type { Visit } from '#lib/formats/browser-storage/visits.ts';
import { browserDevice } from '#app/_browser/device.ts';
import { useEventListener } from '#app/_browser/use-event-listener.ts';

const visitStore = createStore<Visit[]>(() => []);
const refreshedCodes = new Set<string>();
/** Each refresh makes the server load a room, so only visible rows are refreshed, once each and one at a time. */
let refreshQueue = Promise.resolve();

function loadVisits(): void {
  visitStore.setState(listVisits(browserDevice.storage), true);
}

async function refreshVisit(code: string): Promise<void> {
  if (refreshedCodes.has(code)) return;
  const [{ refreshHostVisit }, { createTransport }] = await Promise.all([
    import('#lib/client/visit-tracking.ts'),
    import('#app/_browser/transport.ts'),
  ]);
  refreshedCodes.add(code);
  await refreshHostVisit(createTransport, browserDevice, code);
  loadVisits();
}

const observeRow: RefCallback<HTMLElement> = (row) => {
  const code = row?.dataset.code;
  if (!row || !code) return;
  let isVisible: boolean | undefined;
  const observer = new IntersectionObserver(
    (entries) => {
      isVisible = entries.at(-1)?.isIntersecting;
      // If the dynamic imports fail, the server is unreachable, and the stored entry is kept.
      refreshQueue = refreshQueue.then(() => (isVisible ? refreshVisit(code) : undefined)).catch(() => undefined);
    },
    { root: row.parentElement },
  );
  observer.observe(row);
  return () => observer.disconnect();
};

/**
 * This browser's earlier rooms. `observeRow` is the ref for a hosted room's row, which has `data-code`: when the row
 * scrolls into view, the server is asked whether the room exists and this browser is still a host.
 */
export function useVisits(): { visits: Visit[]; observeRow: RefCallback<HTMLElement> } {
  useEffect(loadVisits, []);
  useEventListener('storage', loadVisits);
  // The Back button can restore this page from the back/forward cache.
  useEventListener('pageshow', loadVisits);
  return { visits: useStore(visitStore), observeRow };
}
