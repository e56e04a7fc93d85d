// Persistence for a figure's custom data: browser storage, or the URL fragment of a share link.
import { canReplaceFigureData, type FigureChange } from '#lib/client/figure-data.ts';
import type { FigureData } from '#lib/formats/browser-storage/custom-datasets.ts';
import type { StoredValue } from '#lib/formats/browser-storage/stored-value.ts';
import type { Setup } from '#lib/perceptron/setup.ts';
import { browserDevice, unstoredValues } from '#app/_browser/device.ts';

export interface FigureStore {
  read(): Promise<FigureData | null>;
  /** Resolves to false if a reload would lose the change. */
  write(change: FigureChange): Promise<boolean>;
}

export function createBrowserStore(figureId: string): FigureStore {
  const key = `figure-data:${figureId}`;
  const openStoredValue = async (): Promise<StoredValue<FigureData | null>> =>
    (await import('#lib/formats/browser-storage/custom-datasets.ts')).openFigureData(browserDevice.storage, key);
  return {
    // Most readers have stored nothing, so the codec is loaded only if the key exists.
    read: async () => (browserDevice.storage.get(key) === null ? null : (await openStoredValue()).read()),
    async write(change) {
      const storedValue = await openStoredValue();
      if (canReplaceFigureData(storedValue.read(), change)) storedValue.write(change.data);
      return !unstoredValues.has(key);
    },
  };
}

/**
 * Stores the data in the URL fragment and never in browser storage, so that a share link cannot overwrite the reader's
 * custom data.
 */
export function createLinkStore(setup: Setup): FigureStore {
  let currentData: FigureData = { setup, builtInName: null };
  return {
    read: () => Promise.resolve(currentData),
    async write({ data }) {
      currentData = data;
      const { encodeShareFragment } = await import('#lib/formats/share-link.ts');
      history.replaceState(null, '', encodeShareFragment(data.setup));
      return true;
    },
  };
}
