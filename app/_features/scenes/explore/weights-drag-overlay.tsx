import type { ReactNode } from 'react';
import type { Setup, WeightsText } from '#lib/perceptron/setup.ts';
import { computeActivationAtPosition, projectOntoLine } from '#lib/plot/boundary.ts';
import {
  addScaledVector,
  computeDisplacement,
  computeDistance,
  convertWeightsToLine,
  hasLine,
  type Vector2,
} from '#lib/plot/geometry.ts';
import type { Viewport } from '#lib/plot/viewport.ts';
import { getExploreGrid, snapBias, snapWeight } from '#lib/scenes/explore/exploration.ts';
import { DragOverlay } from '#app/_features/plot/drag-overlay.tsx';

export interface ExploreControls {
  onChangeWeights: (weights: WeightsText) => void;
  onSelectPoint: (index: number) => void;
}

interface WeightsDragOverlayProps extends ExploreControls {
  setup: Setup;
  weights: WeightsText;
  /** The displayed tip of w, in the data's coordinates. */
  tip: Vector2;
  viewport: Viewport;
}

interface Drag {
  target: 'tip' | 'line';
  startPixel: Vector2;
  startWeights: WeightsText;
  startTip: Vector2;
  hasMoved: boolean;
}

/** A pointer that moves less than this is a tap. */
const MIN_DRAG_DISTANCE_PX = 5;
/** A drag moves the line if it starts this near to it, and further than this from the tip of w. */
const HIT_RADIUS_EM = 2;

/** A drag of the line changes b, and any other drag moves the tip of w by as much as the pointer. A tap selects a point. */
export function WeightsDragOverlay({
  setup: { dataset, options },
  weights,
  tip,
  viewport,
  onChangeWeights,
  onSelectPoint,
}: WeightsDragOverlayProps): ReactNode {
  const { em, toPixels, toPointPixels, toPosition } = viewport;
  const grid = getExploreGrid(dataset);

  function startDrag(pixel: Vector2): Drag {
    const isNear = (position: Vector2): boolean => computeDistance(pixel, toPixels(position)) <= HIT_RADIUS_EM * em;
    const isOnLine = hasLine(weights) && isNear(projectOntoLine(convertWeightsToLine(weights), toPosition(pixel)));
    const target = options.bias && isOnLine && !isNear(tip) ? 'line' : 'tip';
    return { target, startPixel: pixel, startWeights: weights, startTip: tip, hasMoved: false };
  }

  function computeDraggedWeights({ target, startPixel, startWeights, startTip }: Drag, pixel: Vector2): WeightsText {
    const displacement = computeDisplacement(toPosition(startPixel), toPosition(pixel));
    const [w1, w2, b] = startWeights;
    if (target === 'line') {
      const { w } = convertWeightsToLine(startWeights);
      return [w1, w2, snapBias(Number(b) - computeActivationAtPosition({ w, b: 0 }, displacement), grid)];
    }
    const { x, y } = addScaledVector(startTip, displacement, 1);
    return [snapWeight(x / grid.arrowScale), snapWeight(y / grid.arrowScale), b];
  }

  function selectNearestPoint(pixel: Vector2): void {
    const distances = dataset.points.map((point) => computeDistance(pixel, toPointPixels(point)));
    const minDistance = Math.min(...distances);
    if (minDistance <= HIT_RADIUS_EM * em) onSelectPoint(distances.indexOf(minDistance));
  }

  return (
    <DragOverlay<Drag>
      viewport={viewport}
      onStart={startDrag}
      onMove={(drag, pixel) => {
        drag.hasMoved ||= computeDistance(drag.startPixel, pixel) >= MIN_DRAG_DISTANCE_PX;
        const draggedWeights = computeDraggedWeights(drag, pixel);
        if (drag.hasMoved && draggedWeights.join() !== weights.join()) onChangeWeights(draggedWeights);
      }}
      onEnd={({ hasMoved, startPixel }, isCancelled) => {
        if (!hasMoved && !isCancelled) selectNearestPoint(startPixel);
      }}
    />
  );
}
