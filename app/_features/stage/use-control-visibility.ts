import { useRef, useState } from 'react';
import { useEventListener } from '#app/_browser/use-event-listener.ts';

/** A shorter movement is a vibration of the lectern, or the event that a browser sends after a change of layout. */
const MIN_POINTER_MOVEMENT_PX = 4;

/**
 * Tracks whether the stage's controls are hidden. `hideControls` hides them until a pointer moves, a click, a touch or
 * Tab. Hidden controls are only transparent (see app/globals.css), so voice control and screen readers can operate them.
 */
export function useControlVisibility(): { areControlsHidden: boolean; hideControls: () => void } {
  const [areControlsHidden, setControlsHidden] = useState(false);
  /** In screen coordinates, which do not change when the window enters full screen. */
  const pointerPositionRef = useRef<{ x: number; y: number }>(null);
  const isRevealingTouchRef = useRef(false);

  useEventListener('pointermove', ({ screenX: x, screenY: y }) => {
    const previousPosition = pointerPositionRef.current;
    if (previousPosition && Math.hypot(x - previousPosition.x, y - previousPosition.y) < MIN_POINTER_MOVEMENT_PX)
      return;
    pointerPositionRef.current = { x, y };
    setControlsHidden(false);
  });
  useEventListener('pointerdown', ({ pointerType, target }) => {
    const isOnControl = target instanceof Element && target.closest('[data-slide-control]') !== null;
    isRevealingTouchRef.current = areControlsHidden && isOnControl && pointerType === 'touch';
    setControlsHidden(false);
  });
  // A finger cannot hover, so its first tap on an invisible control, which may be Reset, only shows the controls.
  useEventListener('touchend', (event) => {
    if (isRevealingTouchRef.current && event.cancelable) event.preventDefault();
  });
  useEventListener('click', () => setControlsHidden(false));
  useEventListener('keydown', ({ key }) => {
    if (key === 'Tab') setControlsHidden(false);
  });

  return { areControlsHidden, hideControls: () => setControlsHidden(true) };
}
