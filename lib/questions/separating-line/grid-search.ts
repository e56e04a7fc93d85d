// Finds how few errors a student can be asked for. It tries every line that the Rotate and Shift sliders can set, in one
// pass over the points for each angle.
import type { Dataset, PointText } from '../../perceptron/setup.ts';
import { createLineAtAngle, type DrawnLine, FINE_SHIFT_STEP_COUNT, getPointBounds } from '../../plot/drawn-line.ts';
import { getPointColumns } from '../../plot/line-errors.ts';

/** A bin is half of a Shift step wide. Every point is less than one extent from the centre, so it is in some bin. */
const CENTER_BIN = 2 * FINE_SHIFT_STEP_COUNT;
const BIN_COUNT = 2 * CENTER_BIN;

/**
 * Returns the line with the most `clearPoints`: those on their correct side by at least half a Shift step. A finger
 * cannot be more precise than that, so a nearer point counts as an error.
 */
export function searchLineGrid(dataset: Dataset): { line: DrawnLine; clearPoints: PointText[] } {
  const { xs, ys, labels } = getPointColumns(dataset.points);
  const bounds = getPointBounds(dataset);
  const binWidth = bounds.extent / CENTER_BIN;
  const scaledXs = xs.map((x) => (x - bounds.center.x) / binWidth);
  const scaledYs = ys.map((y) => (y - bounds.center.y) / binWidth);

  let best = { clearCount: -1, degrees: 0, bin: 0, labelAbove: 1 };
  for (let degrees = 0; degrees < 180; degrees++) {
    const counts = countByBin(computeBins(scaledXs, scaledYs, degrees), labels);
    const [negativeCounts, positiveCounts] = [counts.subarray(0, BIN_COUNT), counts.subarray(BIN_COUNT)];
    for (const labelAbove of [1, -1]) {
      const threshold =
        labelAbove === 1
          ? findThreshold(negativeCounts, positiveCounts)
          : findThreshold(positiveCounts, negativeCounts);
      if (threshold.clearCount > best.clearCount) best = { ...threshold, degrees, labelAbove };
    }
  }

  const bins = computeBins(scaledXs, scaledYs, best.degrees);
  return {
    line: createLineAtAngle(bounds, best.degrees, (best.bin - CENTER_BIN) * binWidth),
    clearPoints: dataset.points.filter(([, , label], index) =>
      label === best.labelAbove ? (bins[index] ?? 0) > best.bin : (bins[index] ?? 0) < best.bin - 1,
    ),
  };
}

/** Returns the bin of each point's offset from the central line at `degrees`. `xs` and `ys` are in bins from the centre. */
function computeBins(xs: Float64Array, ys: Float64Array, degrees: number): Int16Array {
  const [sine, cosine] = [Math.sin((degrees * Math.PI) / 180), Math.cos((degrees * Math.PI) / 180)];
  const bins = new Int16Array(xs.length);
  for (let index = 0; index < bins.length; index++)
    bins[index] = cosine * (ys[index] ?? 0) - sine * (xs[index] ?? 0) + CENTER_BIN;
  return bins;
}

/** Returns the histogram of the class −1, followed by that of the class +1. */
function countByBin(bins: Int16Array, labels: Int8Array): Int32Array {
  const counts = new Int32Array(2 * BIN_COUNT);
  for (let index = 0; index < bins.length; index++) {
    const countIndex = (bins[index] ?? 0) + (((labels[index] ?? 0) + 1) >> 1) * BIN_COUNT;
    counts[countIndex] = (counts[countIndex] ?? 0) + 1;
  }
  return counts;
}

/** The line is at the lower edge of the even `bin`, so it is too near to the points of that bin and of the one before. */
function findThreshold(countsBelow: Int32Array, countsAbove: Int32Array): { bin: number; clearCount: number } {
  let best = { bin: 0, clearCount: -1 };
  let clearCount = countsAbove.reduce((total, count) => total + count);
  for (let bin = 0; bin < BIN_COUNT; bin++) {
    clearCount += (bin < 2 ? 0 : (countsBelow[bin - 2] ?? 0)) - (countsAbove[bin] ?? 0);
    // A tie moves the line toward the centre, so that a line with every point on one side is still in view.
    const isBetter = bin <= CENTER_BIN ? clearCount >= best.clearCount : clearCount > best.clearCount;
    if (bin % 2 === 0 && isBetter) best = { bin, clearCount };
  }
  return best;
}
