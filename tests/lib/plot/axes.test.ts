import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { containsPoint, expandBox, listCorners } from '#lib/plot/geometry.ts';
import { TICK_GAP_EM } from '#lib/plot/axes.ts';
import { createCenteredBox } from '#lib/plot/labels.ts';
import { computeTickFontSize, estimateTextWidth } from '#lib/plot/text-size.ts';
import { fitViewport, type Viewport } from '#lib/plot/viewport.ts';
import { CANVASES, listOverlappingPairs } from '../../support/plots.ts';

const IRIS_NAMES = ['sepal length (cm)', 'petal length (cm)'] as const;
const IRIS_BOX = { left: 0, right: 7, bottom: 0, top: 5.1 };

const boxArbitrary = fc
  .tuple(
    fc.integer({ min: -50, max: 50 }),
    fc.integer({ min: -50, max: 50 }),
    fc.integer({ min: 1, max: 40 }),
    fc.integer({ min: -4, max: 6 }),
  )
  .map(([x, y, size, exponent]) => {
    const unit = 10 ** exponent;
    return { left: x * unit, right: (x + size) * unit, bottom: y * unit, top: (y + size) * unit };
  });

/** Returns the boxes of the tick labels and the titles, as `Grid` draws them. */
function listTextBoxes({ axes: { area, xTicks, yTicks, titles }, em }: Viewport) {
  const [fontSize, gap] = [computeTickFontSize(em), TICK_GAP_EM * em];
  const measureTick = (label: string) => ({ width: estimateTextWidth(label, fontSize), height: 0.8 * fontSize });
  return [
    ...xTicks
      .filter(({ label }) => label)
      .map(({ label, position: x }) =>
        createCenteredBox({ x, y: area.top + gap + 0.45 * fontSize }, measureTick(label)),
      ),
    ...yTicks
      .filter(({ label }) => label)
      .map(({ label, position: y }) =>
        createCenteredBox({ x: area.left - gap - measureTick(label).width / 2, y }, measureTick(label)),
      ),
    ...titles.map(({ text, center, isRotated }) => {
      const length = estimateTextWidth(text, 0.92 * em);
      return createCenteredBox(center, isRotated ? { width: em, height: length } : { width: length, height: em });
    }),
  ];
}

test('tick labels and axis titles are inside the canvas, and overlap neither each other nor the plotting area', async () => {
  const namesArbitrary = fc.constantFrom(
    undefined,
    IRIS_NAMES,
    ['wide '.repeat(20), ''] as const,
    ['', 'tall '.repeat(20)] as const,
  );
  await fc.assert(
    fc.property(boxArbitrary, fc.constantFrom(...CANVASES), namesArbitrary, (box, canvas, axisNames) => {
      const viewport = fitViewport(box, canvas, 0, { axisNames });
      const boxes = listTextBoxes(viewport);
      const canvasBox = expandBox({ left: 0, right: canvas.width, bottom: 0, top: canvas.height }, 0.5);
      expect(boxes.flatMap(listCorners).filter((corner) => !containsPoint(canvasBox, corner))).toEqual([]);
      expect(listOverlappingPairs([viewport.area, ...boxes])).toEqual([]);
    }),
    { numRuns: 300 },
  );
});

test('titles include the names of the axes, except on a small canvas', () => {
  const listTitles = (height: number) =>
    fitViewport(IRIS_BOX, { width: 344, height, em: 12 }, 100, { axisNames: IRIS_NAMES }).axes.titles.map(
      ({ text }) => text,
    );
  expect(listTitles(280)).toEqual(['x₁: sepal length (cm)', 'x₂: petal length (cm)']);
  expect(listTitles(120)).toEqual(['x₁', 'x₂']);
});

test('tick labels are at least 24 px at 1080p and 12 px on a phone', () => {
  expect(computeTickFontSize(32.4)).toBeGreaterThanOrEqual(24);
  expect(computeTickFontSize(12)).toBe(12);
});
