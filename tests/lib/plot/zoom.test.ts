import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { getBuiltInDataset } from '#lib/perceptron/datasets.ts';
import type { PointText } from '#lib/perceptron/setup.ts';
import { computeActivationAtPosition } from '#lib/plot/boundary.ts';
import { getDataBounds } from '#lib/plot/drawn-line.ts';
import { computeCenter, containsPoint, type Line, listCorners } from '#lib/plot/geometry.ts';
import { findTappedMark } from '#lib/plot/hit-test.ts';
import { layoutLabels } from '#lib/plot/labels.ts';
import { measureDistanceToBox } from '#lib/plot/obstacles.ts';
import { computeNumberDiameter, layoutPointNumbers } from '#lib/plot/point-numbers.ts';
import { type CanvasSize, fitViewport } from '#lib/plot/viewport.ts';
import { computeOverviewArea, computeZoomBox, enlargeMarks, requestSideLabels } from '#lib/plot/zoom.ts';
import { CANVASES, listOverlappingPairs } from '../../support/plots.ts';

const IRIS = getBuiltInDataset('Iris');
const SEPARATING_LINE = { w: { x: -0.5, y: 2 }, b: -2 };

function numberPoints(points: readonly PointText[]) {
  return points.map((point, index): [string, PointText] => [String(index + 1), point]);
}

function layoutZoom(points: readonly PointText[], line: Line, canvas: CanvasSize) {
  const box = computeZoomBox(points, line, getDataBounds(IRIS).extent);
  const viewport = enlargeMarks(fitViewport(box, canvas, IRIS.points.length, { axisNames: IRIS.axes }), points);
  const overviewArea = computeOverviewArea(viewport);
  const marks = layoutPointNumbers(numberPoints(points), viewport, {
    diameter: computeNumberDiameter(viewport, points.length),
    line,
    obstacles: [{ box: overviewArea, cost: Infinity }],
  });
  return { viewport, overviewArea, marks };
}

test.each(CANVASES)(
  'on a $width×$height canvas, each of any 10 consecutive Iris points has a number that a tap selects',
  (canvas) => {
    for (let t = 0; t < IRIS.points.length; t += 3) {
      const points = [...IRIS.points, ...IRIS.points].slice(t, t + 10);
      const { viewport, overviewArea, marks } = layoutZoom(points, SEPARATING_LINE, canvas);
      expect(marks).toHaveLength(10);
      expect(listOverlappingPairs([overviewArea, ...marks.map(({ box }) => box)])).toEqual([]);
      for (const mark of marks) {
        expect(mark.box.right - mark.box.left).toBeGreaterThanOrEqual(24);
        expect(containsPoint(viewport.area, mark.position)).toBe(true);
        expect(measureDistanceToBox(overviewArea, mark.position)).toBeGreaterThan(viewport.markRadius);
        const tappedMark = findTappedMark(marks, computeCenter(mark.box), {
          radius: viewport.markRadius,
          maxDistance: 30,
        });
        expect(tappedMark).toBe(mark);
      }
    }
  },
);

test('up to 30 points have separate numbers outside the overview, even if they coincide', async () => {
  const coordinateArbitrary = fc.integer({ min: 40, max: 44 }).map((tenths) => String(tenths / 10));
  const pointArbitrary = fc.tuple(coordinateArbitrary, coordinateArbitrary, fc.constantFrom(1 as const, -1 as const));
  await fc.assert(
    fc.property(
      fc.array(pointArbitrary, { minLength: 1, maxLength: 30, size: 'max' }),
      fc.constantFrom(...CANVASES),
      (points, canvas) => {
        const { viewport, overviewArea, marks } = layoutZoom(points, SEPARATING_LINE, canvas);
        expect(marks).toHaveLength(points.length);
        expect(listOverlappingPairs([overviewArea, ...marks.map(({ box }) => box)])).toEqual([]);
        for (const { position } of marks)
          for (const box of [overviewArea, ...marks.map((mark) => mark.box)])
            expect(measureDistanceToBox(box, position)).toBeGreaterThan(viewport.markRadius);
      },
    ),
    { numRuns: 40 },
  );
});

test('the position of a number does not disclose the side of a point that touches the line', () => {
  const viewport = fitViewport({ left: -2, right: 2, bottom: -2, top: 2 }, CANVASES[0]!, 1);
  const [aboveBox, belowBox] = [-0.001, 0.001].map(
    (b) =>
      layoutPointNumbers([['1', ['0', '0', 1]]], viewport, { diameter: 28, line: { w: { x: 0, y: 1 }, b } })[0]!.box,
  );
  expect(aboveBox).toEqual(belowBox);
});

test('the label of each side of the line is entirely on that side', () => {
  const viewport = fitViewport({ left: 4, right: 7, bottom: 1, top: 5 }, CANVASES[0]!);
  const labels = layoutLabels(
    requestSideLabels(SEPARATING_LINE, viewport, (label) => `${label} side`),
    viewport,
    [],
  );
  expect(labels.map(({ label }) => label)).toEqual([1, -1]);
  for (const { label, box } of labels)
    for (const corner of listCorners(box))
      expect(label * computeActivationAtPosition(SEPARATING_LINE, viewport.toPosition(corner))).toBeGreaterThan(0);
});
