import { contours } from 'd3-contour';
import type { Box, Vector2 } from './geometry.ts';

const CELLS_PER_AXIS = 44;

/**
 * Returns the contours of the part of `box` where the smooth function `computeActivation` is above 0. They extend slightly
 * past the edges of `box`.
 */
export function computePositiveRegion(box: Box, computeActivation: (position: Vector2) => number): Vector2[][] {
  // Samples are at cell centres. The grid is padded on every side, so that a contour's closing edge falls outside
  // `box`.
  const gridSize = CELLS_PER_AXIS + 4;
  const getGridPosition = (column: number, row: number): Vector2 => ({
    x: box.left + ((column - 2) / CELLS_PER_AXIS) * (box.right - box.left),
    y: box.bottom + ((row - 2) / CELLS_PER_AXIS) * (box.top - box.bottom),
  });
  const activations = Array.from({ length: gridSize * gridSize }, (_, index) =>
    computeActivation(getGridPosition((index % gridSize) + 0.5, Math.floor(index / gridSize) + 0.5)),
  );
  const { coordinates } = contours().size([gridSize, gridSize]).contour(activations, 0);
  return coordinates.flat().map((ring) => ring.map(([column = 0, row = 0]) => getGridPosition(column, row)));
}
