/** Applies to every dataset, whatever its source. */
export const MAX_POINTS = 10_000;

/** Bounds the point count × the epoch limit in a room or the guide, because every client recomputes the whole run. */
const MAX_STEPS = 1_000_000;

export const MAX_EPOCH_LIMIT = 10_000;

/** Applies to the name of a dataset, an axis or a class. */
export const MAX_LABEL_LENGTH = 60;

export function computeMaxEpochs(pointCount: number): number {
  return Math.min(MAX_EPOCH_LIMIT, Math.floor(MAX_STEPS / pointCount));
}
