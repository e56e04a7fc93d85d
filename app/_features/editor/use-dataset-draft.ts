import { useState } from 'react';
import { openEditorDraft } from '#lib/formats/browser-storage/custom-datasets.ts';
import { DATASET_NAMES, DEFAULT_CUSTOM_NAME } from '#lib/perceptron/dataset-names.ts';
import type { Dataset, PointText } from '#lib/perceptron/setup.ts';
import { invertLabel } from '#lib/perceptron/dataset-transforms.ts';
import { getPointAtStep } from '#lib/perceptron/problem.ts';
import { browserDevice } from '#app/_browser/device.ts';

export interface DatasetDraft {
  dataset: Dataset;
  points: Dataset['points'];
  selection?: { index: number; point: PointText };
  selectPoint: (index: number) => void;
  /** Consecutive changes with the same `gesture`, such as one drag, form a single undo step. */
  changeDataset: (dataset: Dataset, selectedIndex?: number, gesture?: unknown) => void;
  changePoints: (points: readonly PointText[], selectedIndex?: number, gesture?: unknown) => void;
  toggleLabel: (index: number) => void;
  /** Swaps the points at `index` and `index + offset`, if both exist. */
  reorderPoint: (index: number, offset: number) => void;
  removePoint: (index: number) => void;
  undo?: () => void;
  redo?: () => void;
  /** A stored draft that was never applied, from before a reload or from another base dataset. */
  recoveredDraft: Dataset | null;
  /** Clears `recoveredDraft`, and deletes it from storage unless the current draft has overwritten it. */
  dismissRecoveredDraft: () => void;
  /** Deletes this draft from storage. Call it after the draft has been applied to the run. */
  markApplied: () => void;
}

interface UndoHistory {
  past: Dataset[];
  present: Dataset;
  future: Dataset[];
  gesture?: unknown;
}

const MAX_UNDO_DEPTH = 200;

/** Outlives the component, so that closing the editor by accident loses no edits. */
const historiesByBaseDataset = new WeakMap<Dataset, UndoHistory>();

const draftStore = openEditorDraft(browserDevice.storage);
/** The base dataset of the stored draft, if this page stored it. That draft is already in `historiesByBaseDataset`. */
let storedBaseDataset: Dataset | null = null;

export function applyDefaultName(dataset: Dataset): Dataset {
  return { ...dataset, name: dataset.name.trim() || DEFAULT_CUSTOM_NAME };
}

export function useDatasetDraft(baseDataset: Dataset): DatasetDraft {
  const [initialDataset] = useState(baseDataset);
  const [history, setHistory] = useState<UndoHistory>(
    historiesByBaseDataset.get(initialDataset) ?? { past: [], present: initialDataset, future: [] },
  );
  const [selectedIndex, selectPoint] = useState(-1);
  const [recoveredDraft, setRecoveredDraft] = useState(() =>
    storedBaseDataset === initialDataset ? null : draftStore.read(),
  );
  const { past, present, future } = history;
  const { points } = present;
  const selectedPoint = points[selectedIndex];
  const [undoTarget, redoTarget] = [past.at(-1), future[0]];

  function commitHistory(newHistory: UndoHistory, index = -1): void {
    historiesByBaseDataset.set(initialDataset, newHistory);
    const hasEdits = newHistory.present !== initialDataset && newHistory.present.points.length > 0;
    draftStore.write(hasEdits ? applyDefaultName(newHistory.present) : recoveredDraft);
    storedBaseDataset = hasEdits ? initialDataset : null;
    setHistory(newHistory);
    selectPoint(index);
  }

  const changeDataset: DatasetDraft['changeDataset'] = (dataset, index, gesture) => {
    const isSameGesture = gesture !== undefined && gesture === history.gesture;
    commitHistory(
      {
        past: isSameGesture ? past : [...past, present].slice(-MAX_UNDO_DEPTH),
        present: convertToCustomDataset(dataset, present),
        future: [],
        gesture,
      },
      index,
    );
  };

  const changePoints: DatasetDraft['changePoints'] = (newPoints, index, gesture) =>
    changeDataset({ ...present, points: newPoints }, index, gesture);

  return {
    dataset: present,
    points,
    selection: selectedPoint && { index: selectedIndex, point: selectedPoint },
    selectPoint,
    changeDataset,
    recoveredDraft,
    dismissRecoveredDraft() {
      if (storedBaseDataset !== initialDataset) draftStore.write(null);
      setRecoveredDraft(null);
    },
    markApplied() {
      if (storedBaseDataset === initialDataset) draftStore.write(null);
    },
    changePoints,
    toggleLabel(index) {
      const [x1, x2, y] = getPointAtStep(points, index);
      changePoints(points.with(index, [x1, x2, invertLabel(y)]), index);
    },
    reorderPoint(index, offset) {
      const [point, otherPoint] = [points[index], points[index + offset]];
      if (point && otherPoint) changePoints(points.with(index, otherPoint).with(index + offset, point), index + offset);
    },
    removePoint: (index) => changePoints(points.toSpliced(index, 1)),
    undo:
      undoTarget &&
      (() => commitHistory({ past: past.slice(0, -1), present: undoTarget, future: [present, ...future] })),
    redo:
      redoTarget && (() => commitHistory({ past: [...past, present], present: redoTarget, future: future.slice(1) })),
  };
}

/**
 * Clears `seed`, and replaces a built-in name if the points changed: a name such as "Separable" may no longer be true.
 */
function convertToCustomDataset(dataset: Dataset, previousDataset: Dataset): Dataset {
  const isBuiltIn = DATASET_NAMES.some((name) => name === dataset.name);
  return {
    ...dataset,
    seed: undefined,
    name: isBuiltIn && dataset.points !== previousDataset.points ? DEFAULT_CUSTOM_NAME : dataset.name,
  };
}
