import { type ReactNode, useId, useLayoutEffect, useState } from 'react';
import { chooseGridStep, listGridSteps, snapToGrid } from '#lib/perceptron/dataset-transforms.ts';
import { MAX_POINTS } from '#lib/perceptron/limits.ts';
import { formatLabel, formatPoint, formatShortNumber } from '#lib/notation/notation.ts';
import type { Label } from '#lib/perceptron/perceptron.ts';
import { getPointAtStep } from '#lib/perceptron/problem.ts';
import type { PointText } from '#lib/perceptron/setup.ts';
import {
  type Box,
  computeBoundingBox,
  containsPoint,
  computeDistance,
  ORIGIN,
  convertToPosition,
  type Vector2,
} from '#lib/plot/geometry.ts';
import type { Viewport } from '#lib/plot/viewport.ts';
import { Button } from '#app/_ui/button.tsx';
import { OptionSelect } from '#app/_ui/select-field.tsx';
import { DragOverlay } from '../plot/drag-overlay.tsx';
import { DatasetPlot } from './dataset-plot.tsx';
import { handlePlotKeyDown } from './shortcuts.ts';
import { PointActions } from './point-actions.tsx';
import type { DatasetDraft } from './use-dataset-draft.ts';

/** A pointer selects a point within `HIT_RADIUS_EM`, and drags it after moving more than `DRAG_THRESHOLD_EM`. */
const HIT_RADIUS_EM = 1.5;
const DRAG_THRESHOLD_EM = 0.4;

interface PointDrag {
  index: number;
  startPixel: Vector2;
  hasMoved?: boolean;
}

function computeExtent({ left, right, bottom, top }: Box): number {
  return Math.max(right - left, top - bottom);
}

/** Returns the bounding box of `points` and the origin, padded so that points can be added around them. */
function computePaddedBox(points: readonly PointText[]): Box {
  const positions = [ORIGIN, ...points.map(convertToPosition)];
  const extent = computeExtent(computeBoundingBox(positions));
  return computeBoundingBox(positions, extent === 0 ? 3 : extent * (points.length > 10 ? 0.05 : 0.5));
}

export function EditablePlot({ draft }: { draft: DatasetDraft }): ReactNode {
  const { dataset, points, selection, selectPoint, changePoints } = draft;
  const [box, setBox] = useState(() => computePaddedBox(points));
  const [newPointLabel, setNewPointLabel] = useState<Label>(1);
  const [gridStep, setGridStep] = useState(() => chooseGridStep(points, computeExtent(box)));
  const helpId = useId();

  // A wider view offers coarser grid steps. The current `gridStep` is always included.
  const gridSteps = [...new Set([...listGridSteps(computeExtent(box)), gridStep])].sort(
    (first, second) => Number(second) - Number(first),
  );

  /** Snaps a position to the grid. Pointer handlers pass `visibleBox`, so that the result is never outside the view. */
  function snapPoint({ x, y }: Vector2, label: Label, visibleBox?: Box): PointText {
    return [
      snapToGrid(x, gridStep, visibleBox?.left, visibleBox?.right),
      snapToGrid(y, gridStep, visibleBox?.bottom, visibleBox?.top),
      label,
    ];
  }

  function movePoint(index: number, position: Vector2, gesture: unknown, visibleBox?: Box): void {
    const point = getPointAtStep(points, index);
    const movedPoint = snapPoint(position, point[2], visibleBox);
    if (movedPoint.join() !== point.join()) changePoints(points.with(index, movedPoint), index, gesture);
  }

  function addPoint(position: Vector2, gesture?: unknown, visibleBox?: Box): void {
    if (points.length < MAX_POINTS)
      changePoints([...points, snapPoint(position, newPointLabel, visibleBox)], points.length, gesture);
  }

  function renderPointerOverlay(viewport: Viewport): ReactNode {
    const { em, toPointPixels, toPosition, visibleBox } = viewport;

    function startPointDrag(startPixel: Vector2): PointDrag {
      const distances = points.map((point) => computeDistance(toPointPixels(point), startPixel));
      // Of coincident points, the last is drawn on top.
      const nearestIndex = distances.lastIndexOf(Math.min(HIT_RADIUS_EM * em, ...distances));
      const drag = { index: nearestIndex < 0 ? points.length : nearestIndex, startPixel };
      if (nearestIndex < 0) addPoint(toPosition(startPixel), drag, visibleBox);
      else selectPoint(nearestIndex);
      return drag;
    }

    function dragPoint(drag: PointDrag, pixel: Vector2): void {
      drag.hasMoved ||= computeDistance(drag.startPixel, pixel) > DRAG_THRESHOLD_EM * em;
      if (drag.hasMoved && drag.index < points.length && containsPoint(visibleBox, toPosition(pixel)))
        movePoint(drag.index, toPosition(pixel), drag, visibleBox);
    }

    return (
      <>
        <ViewFitter points={points} box={box} visibleBox={visibleBox} onFit={setBox} />
        <DragOverlay viewport={viewport} onStart={startPointDrag} onMove={dragPoint} />
      </>
    );
  }

  return (
    <div className="flex h-[26rem] min-w-0 flex-col gap-1 md:h-[min(27rem,56dvh)]">
      {/* eslint-disable-next-line jsx-a11y-x/no-noninteractive-element-interactions -- role="application" handles its own keys */}
      <div
        role="application"
        aria-label="Plot"
        aria-describedby={helpId}
        // eslint-disable-next-line jsx-a11y-x/no-noninteractive-tabindex -- it must be focusable to receive key events
        tabIndex={0}
        onKeyDown={(event) => handlePlotKeyDown(event, draft, { gridStep: Number(gridStep), addPoint, movePoint })}
        className="peer grid min-h-0 flex-1 touch-none rounded-lg"
      >
        <DatasetPlot
          dataset={dataset}
          box={box}
          highlightedPoint={selection?.point}
          renderOverlay={renderPointerOverlay}
        />
      </div>
      <p id={helpId} className="hidden text-xs text-muted peer-focus-visible:block">
        Enter adds a point. N and P select the next and the previous point, and with Shift they reorder it. The arrow
        keys move it, Space relabels it and Delete deletes it.
      </p>
      <p aria-live="polite" className="sr-only">
        {selection && `Point ${selection.index + 1}: ${formatPoint(formatShortNumber, selection.point)}`}
      </p>
      <div className="flex flex-wrap items-center gap-1">
        <span className="text-muted">Tap to add</span>
        {([1, -1] as const).map((label) => (
          <Button
            key={label}
            variant={newPointLabel === label ? 'primary' : 'default'}
            aria-pressed={newPointLabel === label}
            onClick={() => setNewPointLabel(label)}
          >
            {formatLabel(label)}
          </Button>
        ))}
        <OptionSelect
          aria-label="Snap to"
          value={gridStep}
          options={gridSteps.map((step) => [step, `Snap to ${step}`])}
          onChange={setGridStep}
          className="mr-auto"
        />
        {/* Fixed size, even when empty. Otherwise selecting a point could wrap this row and resize the plot. */}
        <span className="flex min-h-[2.6em] w-[11em] justify-end gap-1">
          {selection && <PointActions draft={draft} index={selection.index} pointName="the circled point" />}
        </span>
      </div>
    </div>
  );
}

interface ViewFitterProps {
  points: readonly PointText[];
  box: Box;
  /** The part of the plane that is on screen. It contains `box`. */
  visibleBox: Box;
  onFit: (box: Box) => void;
}

/** Calls `onFit` with a new box only if a point is off screen, as after a typed coordinate or an arrow key. */
function ViewFitter({ points, box, visibleBox, onFit }: ViewFitterProps): null {
  useLayoutEffect(() => {
    const isOffScreen = (position: Vector2): boolean =>
      !containsPoint(visibleBox, position) && !containsPoint(box, position);
    if (points.map(convertToPosition).some(isOffScreen)) onFit(computePaddedBox(points));
  }, [points, box, visibleBox, onFit]);
  return null;
}
