import { type PointerEvent, type ReactNode, useRef } from 'react';
import type { Vector2 } from '#lib/plot/geometry.ts';
import type { Viewport } from '#lib/plot/viewport.ts';
import { getPointerPosition, PointerOverlay } from './pointer-overlay.tsx';

/** Each `pixel` is relative to the plot. The `drag` that `onStart` returns is passed to the other callbacks. */
interface DragOverlayProps<Drag> {
  viewport: Viewport;
  onStart: (pixel: Vector2) => Drag;
  onMove: (drag: Drag, pixel: Vector2) => void;
  onEnd?: (drag: Drag, isCancelled: boolean) => void;
}

/** Tracks the drag of one pointer, and ignores other pointers until it ends. Unmounting discards the drag. */
export function DragOverlay<Drag>({ viewport, onStart, onMove, onEnd }: DragOverlayProps<Drag>): ReactNode {
  const activeRef = useRef<{ drag: Drag; pointerId: number }>(null);

  function handlePointerEnd({ pointerId, type }: PointerEvent): void {
    if (activeRef.current?.pointerId !== pointerId) return;
    onEnd?.(activeRef.current.drag, type === 'pointercancel');
    activeRef.current = null;
  }

  return (
    <PointerOverlay
      viewport={viewport}
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        activeRef.current ??= { drag: onStart(getPointerPosition(event)), pointerId: event.pointerId };
      }}
      onPointerMove={(event) => {
        if (activeRef.current?.pointerId === event.pointerId) onMove(activeRef.current.drag, getPointerPosition(event));
      }}
      onPointerUp={handlePointerEnd}
      onPointerCancel={handlePointerEnd}
    />
  );
}
