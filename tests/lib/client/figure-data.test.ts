import { expect, test } from 'vitest';
import { canReplaceFigureData, listRestoreCommands, watchFigureData } from '#lib/client/figure-data.ts';
import { createLocalRoom } from '#lib/client/local-room.ts';
import { openEditorDraft, openFigureData } from '#lib/formats/browser-storage/custom-datasets.ts';
import type { Storage } from '#lib/formats/browser-storage/stored-value.ts';
import { type Dataset, DEFAULT_OPTIONS } from '#lib/perceptron/setup.ts';
import { systemClock } from '#server/clock.ts';

const FIRST_DATASET: Dataset = { name: 'First', points: [['1.5', '2', 1]], axes: ['长', 'b'] };
const SECOND_DATASET: Dataset = { name: 'Second', points: [['3', '4', -1]] };

function createStorage(entries: Record<string, string | null> = {}): Storage {
  return { get: (key) => entries[key] ?? null, set: (key, value) => void (entries[key] = value) };
}

/** Opens a figure from `storage`, as a page load does. */
function openFigure(storage: Storage) {
  const storedData = openFigureData(storage, 'figure');
  const restoredData = storedData.read();
  const localRoom = createLocalRoom(systemClock, () => 0);
  for (const command of restoredData ? listRestoreCommands(restoredData) : []) localRoom.dispatch(command);
  watchFigureData(localRoom, restoredData, (change) => {
    if (canReplaceFigureData(storedData.read(), change)) storedData.write(change.data);
  });
  return { dispatch: localRoom.dispatch, getSetup: () => localRoom.store.getState().setup };
}

test("restores a figure's custom dataset and options", () => {
  const storage = createStorage();
  const figure = openFigure(storage);
  figure.dispatch({ type: 'load-custom-dataset', dataset: FIRST_DATASET });
  figure.dispatch({ type: 'set-options', options: { ...DEFAULT_OPTIONS, eta: '0.5' } });
  expect(openFigure(storage).getSetup()).toMatchObject({ dataset: FIRST_DATASET, options: { eta: '0.5' } });
});

test('retains the custom dataset while a built-in dataset is selected', () => {
  const storage = createStorage();
  const figure = openFigure(storage);
  figure.dispatch({ type: 'load-custom-dataset', dataset: FIRST_DATASET });
  figure.dispatch({ type: 'select-dataset', name: 'XOR' });
  const reopenedFigure = openFigure(storage);
  expect(reopenedFigure.getSetup().dataset.name).toBe('XOR');
  reopenedFigure.dispatch({ type: 'select-custom-dataset' });
  expect(openFigure(storage).getSetup().dataset).toMatchObject(FIRST_DATASET);
});

test("does not let a stale tab overwrite a newer tab's dataset", () => {
  const storage = createStorage();
  const staleFigure = openFigure(storage);
  staleFigure.dispatch({ type: 'load-custom-dataset', dataset: FIRST_DATASET });
  openFigure(storage).dispatch({ type: 'load-custom-dataset', dataset: SECOND_DATASET });
  staleFigure.dispatch({ type: 'select-dataset', name: 'XOR' });
  staleFigure.dispatch({ type: 'select-custom-dataset' });
  expect(openFigure(storage).getSetup().dataset).toMatchObject(SECOND_DATASET);
});

test('round-trips an editor draft of 10,000 points', () => {
  const draft = openEditorDraft(createStorage());
  const dataset: Dataset = {
    ...FIRST_DATASET,
    points: Array.from({ length: 10_000 }, (_, x) => [String(x), '0', 1]),
  };
  draft.write(dataset);
  expect(draft.read()).toEqual(dataset);
});

test.each(['{', 'null', '{"setup":{}}', '{"setup":{"dataset":{"name":"a","points":[["x","1",1]]}}}'])(
  'ignores the invalid stored value %s',
  (text) => {
    const storage = createStorage({ figure: text, 'editor-draft': text });
    expect(openFigure(storage).getSetup().dataset.name).toBe('Four points');
    expect(openEditorDraft(storage).read()).toBeNull();
  },
);
