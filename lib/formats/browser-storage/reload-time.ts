import { openStoredText, type Storage, type StoredValue } from './stored-value.ts';

/** The time of the last automatic reload, in milliseconds since the Unix epoch, or 0. */
export function openReloadTime(storage: Storage): StoredValue<number> {
  const storedText = openStoredText(storage, 'reloaded-at', /^\d+$/);
  return {
    read: () => Number(storedText.read()),
    write: (timestamp) => storedText.write(timestamp === null ? null : String(Math.round(timestamp))),
  };
}
