// Tracks and restores the reader's custom dataset in one of the guide's figures.
import type { FigureData } from '../formats/browser-storage/custom-datasets.ts';
import { DATASET_NAMES } from '../perceptron/dataset-names.ts';
import { formatPoints, createSetup } from '../perceptron/setup.ts';
import type { HostCommandInput } from './host-commands.ts';
import type { LocalRoom } from './local-room.ts';

/** `isNewDataset` is false if only the options or the selection in the Dataset list changed. */
export interface FigureChange {
  data: FigureData;
  isNewDataset: boolean;
}

export function listRestoreCommands({ setup, builtInName }: FigureData): HostCommandInput[] {
  return [
    { type: 'load-custom-dataset', dataset: setup.dataset },
    { type: 'set-options', options: setup.options },
    ...(builtInName ? [{ type: 'select-dataset', name: builtInName } as const] : []),
  ];
}

/**
 * Calls `onChange` after each change to the setup, once `localRoom` has a custom dataset. Returns a function that
 * unsubscribes.
 */
export function watchFigureData(
  localRoom: LocalRoom,
  restoredData: FigureData | null,
  onChange: (change: FigureChange) => void,
): () => void {
  let customDataset = restoredData?.setup.dataset;
  return localRoom.store.subscribe(({ setup }, previousSlices) => {
    if (setup === previousSlices.setup) return;
    const builtInName = DATASET_NAMES.find((name) => name === setup.dataset.name) ?? null;
    // Every edit and import creates a new `points` array, except an edit that only renames the dataset.
    const isNewDataset =
      !builtInName && (setup.dataset.points !== customDataset?.points || setup.dataset.name !== customDataset.name);
    if (!builtInName) customDataset = setup.dataset;
    if (customDataset)
      onChange({ data: { setup: createSetup(customDataset, setup.options), builtInName }, isNewDataset });
  });
}

/** Whether the change may overwrite `storedData`. A stale tab must not overwrite another tab's newer dataset. */
export function canReplaceFigureData(storedData: FigureData | null, { data, isNewDataset }: FigureChange): boolean {
  return (
    isNewDataset ||
    !storedData ||
    formatPoints(storedData.setup.dataset.points) === formatPoints(data.setup.dataset.points)
  );
}
