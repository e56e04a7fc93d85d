import type { ReactNode } from 'react';
import { convertDrawnLineToLine, type DrawnLine, serializeDrawnLine } from '#lib/plot/drawn-line.ts';
import { computeDraggedLine, type DragState, positionHandles, startDrag } from '#lib/plot/drag.ts';
import { createDiscObstacle, listLineObstacles, type Obstacle } from '#lib/plot/obstacles.ts';
import type { Viewport } from '#lib/plot/viewport.ts';
import { ClippedLine } from './boundary.tsx';
import { DragOverlay } from './drag-overlay.tsx';
import { type StrokeStyle, Circle } from './shapes.tsx';

export const STUDENT_LINE_STROKE: StrokeStyle = { width: 0.25, className: 'stroke-secondary' };

const HANDLE_RADIUS_EM = 0.8;

/** The callbacks receive a line in the form of `serializeDrawnLine`. */
export interface LineControls {
  isClosed: boolean;
  /** Called while the line moves. */
  onDraft: (serializedLine: string) => void;
  /** Called when the line is released. */
  onAnswer: (serializedLine: string) => void;
  /** Called for a tap that does not move the line. */
  onConfirm?: () => void;
}

interface DraggableLineProps {
  line: DrawnLine;
  viewport: Viewport;
  controls: LineControls;
}

/** Returns the shapes of a `DraggableLine`, which no label may cover. */
export function listDraggableLineObstacles(
  line: DrawnLine,
  viewport: Viewport,
  { isClosed }: Pick<LineControls, 'isClosed'>,
): Obstacle[] {
  const handleRadius = (HANDLE_RADIUS_EM + STUDENT_LINE_STROKE.width) * viewport.em;
  const handles = isClosed
    ? []
    : positionHandles(line, viewport).map((center) => createDiscObstacle(center, handleRadius));
  return [...listLineObstacles(convertDrawnLineToLine(line), viewport), ...handles];
}

/** A student's line. Ending a drag submits the answer, so there is no submit button to forget. */
export function DraggableLine({
  line,
  viewport,
  controls: { isClosed, onDraft, onAnswer, onConfirm },
}: DraggableLineProps): ReactNode {
  const visibleLine = (
    <ClippedLine line={convertDrawnLineToLine(line)} viewport={viewport} strokeStyle={STUDENT_LINE_STROKE} />
  );
  // Closing the vote unmounts the overlay, which discards a drag in progress.
  if (isClosed) return visibleLine;
  return (
    <>
      {visibleLine}
      {positionHandles(line, viewport).map((center, index) => (
        <Circle
          key={index}
          data-handle
          center={center}
          r={HANDLE_RADIUS_EM * viewport.em}
          strokeWidth="0.25em"
          className="fill-card/30 stroke-secondary"
        />
      ))}
      <DragOverlay<{ start: DragState; latestChoice?: string }>
        viewport={viewport}
        onStart={(pixel) => ({ start: startDrag(line, pixel, viewport) })}
        onMove={(drag, pixel) => {
          const movedLine = computeDraggedLine(drag.start, pixel, viewport);
          if (movedLine) onDraft((drag.latestChoice = serializeDrawnLine(movedLine)));
        }}
        onEnd={({ latestChoice }, isCancelled) => {
          if (latestChoice) onAnswer(latestChoice);
          else if (!isCancelled) onConfirm?.();
        }}
      />
    </>
  );
}
