import { expect, test } from 'vitest';
import { findTappedMark } from '#lib/plot/hit-test.ts';
import { createCenteredBox } from '#lib/plot/labels.ts';

const createMark = (visitNumber: string, pointX: number, numberX: number) => ({
  visitNumber,
  position: { x: pointX, y: 0 },
  box: createCenteredBox({ x: numberX, y: 0 }, { width: 16, height: 10 }),
});
// The number of point 1 is nearer to point 2, and points 2 and 3 coincide.
const MARKS = [createMark('1', 0, 30), createMark('2', 44, 60), createMark('3', 44, 80)];

test.each([
  ['a point', 0, '1'],
  ['a number that is nearer to another point', 30, '1'],
  ['the edge of that number', 37.5, '1'],
  ['the point beside that number', 40, '2'],
  ['the number of a point that another covers', 80, '3'],
  ['the space beside a number', 100, '3'],
  ['empty space', 130, undefined],
])('finds the mark for a tap on %s', (_, x, expectedVisitNumber) => {
  expect(findTappedMark(MARKS, { x, y: 0 }, { radius: 5, maxDistance: 30 })?.visitNumber).toBe(expectedVisitNumber);
});
