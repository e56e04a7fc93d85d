import { expect, test } from 'vitest';
import { computeDraggedLine, positionHandles, startDrag } from '#lib/plot/drag.ts';
import type { DrawnLine } from '#lib/plot/drawn-line.ts';
import { containsPoint } from '#lib/plot/geometry.ts';
import { fitViewport } from '#lib/plot/viewport.ts';

type Coordinates = [x: number, y: number];

const VIEWPORT = fitViewport({ left: -4, right: 4, bottom: -4, top: 4 }, { width: 400, height: 400, em: 14 });
const VERTICAL_LINE: DrawnLine = [
  { x: 0, y: -2 },
  { x: 0, y: 2 },
];

/** Returns x₁, y₁, x₂ and y₂ of `VERTICAL_LINE` after a drag from `from` to `to`, or undefined if it has not moved. */
function dragLine(from: Coordinates, to: Coordinates) {
  const toPixels = ([x, y]: Coordinates) => VIEWPORT.toPixels({ x, y });
  const line = computeDraggedLine(startDrag(VERTICAL_LINE, toPixels(from), VIEWPORT), toPixels(to), VIEWPORT);
  return line?.flatMap(({ x, y }) => [x, y].map((value) => Number(value.toFixed(6)) + 0));
}

test('dragging a handle rotates the line about the other handle', () => {
  expect(dragLine([0, 2], [1, 3])).toEqual([0, -2, 1, 3]);
});

test('a line with an endpoint outside the plot has both handles on its visible part', () => {
  const handles = positionHandles(
    [
      { x: 0, y: 1 },
      { x: 20, y: 11 },
    ],
    VIEWPORT,
  );
  expect(handles.map((handle) => containsPoint(VIEWPORT.area, handle))).toEqual([true, true]);
  for (const { x, y } of handles.map(VIEWPORT.toPosition)) expect(y).toBeCloseTo(1 + x / 2, 9);
  expect(positionHandles(VERTICAL_LINE, VIEWPORT)).toEqual(VERTICAL_LINE.map(VIEWPORT.toPixels));
});

test('dragging the line translates it', () => {
  expect(dragLine([0.2, 0], [1.2, 0])).toEqual([1, -2, 1, 2]);
});

test('a drag that starts away from the line draws a new line, unless it is short', () => {
  expect(dragLine([-3, -1], [3, 1])).toEqual([-3, -1, 3, 1]);
  expect(dragLine([-3, -1], [-2.7, -1])).toBeUndefined();
});

test.each([0, -3])('a drag from x = %i beyond the plot keeps the handles off its border', (startX) => {
  expect(dragLine([startX, 0], [100, 0])![2]).toBeLessThan(VIEWPORT.visibleBox.right - 0.1);
});
