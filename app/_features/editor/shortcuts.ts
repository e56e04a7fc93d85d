// The editor's keyboard shortcuts.
import type { KeyboardEvent } from 'react';
import { listShortcutKeys, type KeyPress } from '#lib/client/shortcut-key.ts';
import { ORIGIN, convertToPosition, type Vector2 } from '#lib/plot/geometry.ts';
import type { DatasetDraft } from './use-dataset-draft.ts';

interface PlacementControls {
  gridStep: number;
  addPoint: (position: Vector2) => void;
  movePoint: (index: number, position: Vector2, gesture: unknown) => void;
}

const INDEX_OFFSETS_BY_KEY: Partial<Record<string, number>> = { n: 1, p: -1 };
const DIRECTIONS_BY_KEY: Partial<Record<string, Vector2>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: 1 },
  ArrowDown: { x: 0, y: -1 },
};

export function handlePlotKeyDown(
  event: KeyboardEvent,
  { points, selection, selectPoint, toggleLabel, reorderPoint, removePoint }: DatasetDraft,
  { gridStep, addPoint, movePoint }: PlacementControls,
): void {
  const { key, shiftKey, ctrlKey, metaKey, altKey } = event;
  const direction = DIRECTIONS_BY_KEY[key];
  const indexOffset = listShortcutKeys(event)
    .map((name) => INDEX_OFFSETS_BY_KEY[name])
    .find(Boolean);
  const { x, y } = selection ? convertToPosition(selection.point) : ORIGIN;
  if (ctrlKey || metaKey || altKey) return;

  if (key === 'Enter') addPoint({ x: x + (selection ? gridStep : 0), y });
  else if (indexOffset && !shiftKey && points.length > 0)
    selectPoint(((selection?.index ?? (indexOffset > 0 ? -1 : 0)) + indexOffset + points.length) % points.length);
  else if (!selection) return;
  else if (indexOffset) reorderPoint(selection.index, indexOffset);
  else if (direction)
    movePoint(
      selection.index,
      { x: x + direction.x * gridStep, y: y + direction.y * gridStep },
      `arrow keys ${selection.index}`,
    );
  else if (key === ' ') toggleLabel(selection.index);
  else if (key === 'Delete' || key === 'Backspace') removePoint(selection.index);
  else return;
  event.preventDefault();
}

/** Maps Ctrl+Z or ⌘Z to 'undo', and Ctrl+Shift+Z, ⇧⌘Z or Ctrl+Y to 'redo', under any keyboard layout. */
export function getHistoryAction(
  event: KeyPress & { ctrlKey: boolean; metaKey: boolean; altKey: boolean },
): 'undo' | 'redo' | null {
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return null;
  const keys = listShortcutKeys(event);
  if (keys.includes('z')) return event.shiftKey ? 'redo' : 'undo';
  return event.ctrlKey && keys.includes('y') ? 'redo' : null;
}
