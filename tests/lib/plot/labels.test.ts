import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { type Box, containsPoint, interpolatePositions, listCorners, type Vector2 } from '#lib/plot/geometry.ts';
import { layoutLabels } from '#lib/plot/labels.ts';
import { createDiscObstacle, createSegmentObstacle, measureDistanceToBox } from '#lib/plot/obstacles.ts';
import { listOverlappingPairs } from '../../support/plots.ts';

const BOUNDS = { area: { left: 30, right: 340, bottom: 0, top: 260 }, em: 12 };
const CENTER = { x: 180, y: 130 };

const pixelArbitrary = fc.record({ x: fc.integer({ min: 30, max: 340 }), y: fc.integer({ min: 0, max: 260 }) });
const requestArbitrary = fc.record({
  text: fc.constantFrom('w', 'ηyx', 'previous w', 'x = (5.1, 1.4), y = −1'),
  anchor: pixelArbitrary,
  radius: fc.integer({ min: 0, max: 12 }),
});

function measureDistanceToSegment(box: Box, from: Vector2, to: Vector2) {
  const samples = Array.from({ length: 201 }, (_, index) => interpolatePositions(from, to, index / 200));
  return Math.min(...samples.map((sample) => measureDistanceToBox(box, sample)));
}

test('places every label inside the area, clear of the other labels and of a line and its handles', async () => {
  await fc.assert(
    fc.property(fc.array(requestArbitrary, { maxLength: 6 }), pixelArbitrary, pixelArbitrary, (requests, from, to) => {
      const obstacles = [
        createSegmentObstacle([from, to], 6),
        createDiscObstacle(from, 12),
        createDiscObstacle(to, 12),
      ];
      const boxes = layoutLabels(requests, BOUNDS, obstacles).map(({ box }) => box);
      expect(boxes).toHaveLength(requests.length);
      expect(listOverlappingPairs(boxes)).toEqual([]);
      for (const box of boxes) {
        expect(listCorners(box).every((corner) => containsPoint(BOUNDS.area, corner))).toBe(true);
        expect(measureDistanceToSegment(box, from, to)).toBeGreaterThanOrEqual(3);
        expect(Math.min(measureDistanceToBox(box, from), measureDistanceToBox(box, to))).toBeGreaterThanOrEqual(12);
      }
    }),
  );
});

test('places an unobstructed label next to its anchor, in the preferred direction, without a leader line', () => {
  const [label] = layoutLabels([{ text: 'previous w', anchor: CENTER, direction: { x: 0, y: 1 } }], BOUNDS, []);
  expect(label!.leader).toBeNull();
  expect((label!.box.left + label!.box.right) / 2).toBeCloseTo(CENTER.x);
  expect(label!.box.bottom).toBeGreaterThan(CENTER.y);
});

test('connects a label that an obstacle displaces to its mark with a leader line', () => {
  const [label] = layoutLabels([{ text: 'w', anchor: CENTER }], BOUNDS, [createDiscObstacle(CENTER, 40)]);
  expect(label!.leader![0]).toEqual(CENTER);
  expect(measureDistanceToBox(label!.box, label!.leader![1])).toBe(0);
});

test('omits a label that is wider than the area, or that costs more than its maxCost', () => {
  const requests = [
    { text: 'w'.repeat(40), anchor: CENTER },
    { text: 'w', anchor: CENTER, maxCost: 2 },
  ];
  expect(layoutLabels(requests, BOUNDS, [createDiscObstacle(CENTER, 40)])).toEqual([]);
});
