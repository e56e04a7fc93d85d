import { openReloadTime } from '#lib/formats/browser-storage/reload-time.ts';
import { browserDevice } from './device.ts';
import { generateRandomInt } from './random.ts';

/** Maximum random delay, so that all clients do not fetch the new build at once. */
const RELOAD_JITTER_MS = 1000;
/** Backoff for when the reloaded page fails too, as it can while only some server processes have been upgraded. */
const REPEAT_RELOAD_DELAY_MS = 5000;

/**
 * Reloads the page after a delay. The token and unsent votes survive in storage. Returns a function that cancels the
 * reload.
 */
export function scheduleReload(): () => void {
  const { storage, clock } = browserDevice;
  const lastReloadTime = openReloadTime(storage);
  // Uses the wall clock, because the timestamp is compared across page loads.
  const isRepeatReload = Math.abs(Date.now() - lastReloadTime.read()) < 2 * REPEAT_RELOAD_DELAY_MS;
  return clock.scheduleTask((isRepeatReload ? REPEAT_RELOAD_DELAY_MS : 0) + generateRandomInt(RELOAD_JITTER_MS), () => {
    lastReloadTime.write(Date.now());
    location.reload();
  });
}
