import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { DATASET_NAMES } from '#lib/perceptron/dataset-names.ts';
import { layoutAnnotations, listMarkObstacles } from '#lib/plot/annotations.ts';
import { partitionBox, computeActivationAtPosition } from '#lib/plot/boundary.ts';
import { computeArrowScale, computeFrame } from '#lib/plot/frame.ts';
import {
  computeDistance,
  containsPoint,
  convertToPosition,
  hasLine,
  listCorners,
  scaleVector,
  type Vector2,
} from '#lib/plot/geometry.ts';
import { measureDistanceToBox } from '#lib/plot/obstacles.ts';
import { buildPlotContent, getEmphasizedPoint, type PlotContent } from '#lib/plot/plot-content.ts';
import { layoutWeightArrows } from '#lib/plot/weight-arrows.ts';
import { fitViewport, type Viewport } from '#lib/plot/viewport.ts';
import { computeRecentRows, computeRunSnapshot } from '#lib/perceptron/run/run-snapshot.ts';
import { isRunOver, type Run, startRun } from '#lib/perceptron/run/run.ts';
import { CANVASES, listOverlappingPairs } from '../../support/plots.ts';
import { setupArbitrary, createBuiltInSetup, runSetupToEnd, advanceBySteps } from '../../support/setups.ts';

const SQUARE = { left: -2, right: 2, bottom: -2, top: 2 };

function buildRunPlotContent(
  { setup, position }: Run,
  mode: Parameters<typeof buildPlotContent>[1] = { emphasis: 'visited', isCyclic: false },
) {
  return buildPlotContent(computeRunSnapshot(setup, position, computeRecentRows(setup, position), position.t), mode);
}

function computePolygonArea(polygon: Vector2[]) {
  return (
    polygon.reduce((sum, p, index) => sum + polygon.at(index - 1)!.x * p.y - p.x * polygon.at(index - 1)!.y, 0) / 2
  );
}

test('both axes share one scale, and the viewport contains every point and w', async () => {
  await fc.assert(
    fc.property(setupArbitrary, fc.constantFrom(...CANVASES), (setup, canvas) => {
      const frame = computeFrame(setup);
      const { toPixels, visibleBox } = fitViewport(frame.box, canvas);
      const [origin, corner] = [toPixels({ x: 0, y: 0 }), toPixels({ x: 1, y: 1 })];
      expect(corner.x - origin.x).toBeCloseTo(origin.y - corner.y);

      const plotContent = buildRunPlotContent(runSetupToEnd(setup));
      const tip = scaleVector(convertToPosition(plotContent.weights), computeArrowScale(frame, plotContent));
      for (const position of [tip, ...setup.dataset.points.map(convertToPosition)])
        expect(containsPoint(visibleBox, position)).toBe(true);
    }),
  );
});

test('w is drawn at a visible size, even in a run where it later grows 100-fold', () => {
  const run = advanceBySteps(startRun(createBuiltInSetup('Four points', { start: ['-1', '1', '-500'] })), 1);
  const frame = computeFrame(run.setup);
  expect(computeArrowScale(frame, buildRunPlotContent(run))).toBeGreaterThanOrEqual(0.2);
});

test('the two regions cover the box, each on its own side of the line', async () => {
  const weightArbitrary = fc.integer({ min: -4, max: 4 });
  await fc.assert(
    fc.property(weightArbitrary, weightArbitrary, weightArbitrary, (x, y, b) => {
      fc.pre(x !== 0 || y !== 0 || b !== 0);
      const line = { w: { x, y }, b };
      const { positive, negative, boundary } = partitionBox(SQUARE, line);
      expect(computePolygonArea(positive) + computePolygonArea(negative)).toBeCloseTo(16);
      for (const position of positive) expect(computeActivationAtPosition(line, position)).toBeGreaterThan(-1e-9);
      for (const position of negative) expect(computeActivationAtPosition(line, position)).toBeLessThan(1e-9);
      if (boundary.type === 'visible')
        for (const endpoint of boundary.endpoints) expect(computeActivationAtPosition(line, endpoint)).toBeCloseTo(0);
    }),
    { numRuns: 500 },
  );
});

test('reports the direction of a line outside the box, and no line for w = (0, 0)', () => {
  expect(partitionBox(SQUARE, { w: { x: -1, y: 0 }, b: 9 }).boundary).toEqual({
    type: 'outside',
    direction: { x: 1, y: 0 },
  });
  expect(partitionBox(SQUARE, { w: { x: 0, y: 0 }, b: 1 }).boundary).toEqual({ type: 'none' });
});

test('a run that does not cycle has a previous line only directly after an update', () => {
  const listPreviousLines = (stepCount: number) =>
    buildRunPlotContent(advanceBySteps(startRun(createBuiltInSetup('Four points')), stepCount), {
      emphasis: 'visited',
      isCyclic: false,
    }).previousLines;
  expect(listPreviousLines(3)).toEqual([['1', '0', '1']]);
  expect(listPreviousLines(4)).toEqual([]);
});

test('a run that cycles keeps its previous lines, and a pending question hides them', () => {
  const run = advanceBySteps(startRun(createBuiltInSetup('XOR')), Infinity);
  expect(buildRunPlotContent(run, { emphasis: 'visited', isCyclic: true }).previousLines).toEqual(
    expect.arrayContaining([
      ['0', '1', '0'],
      ['1', '1', '1'],
    ]),
  );
  expect(buildRunPlotContent(run, { emphasis: 'next', isCyclic: true })).toMatchObject({
    previousLines: [],
    update: null,
    lastPoint: null,
  });
});

test('emphasizes the next point, the answered point alone, or the visited point beside the next one', () => {
  const run = advanceBySteps(startRun(createBuiltInSetup('Four points')), 1);
  const [firstPoint, secondPoint] = run.setup.dataset.points;
  const summaries = (['next', 'answered', 'visited'] as const).map((emphasis) => {
    const plotContent = buildRunPlotContent(run, { emphasis, isCyclic: false });
    return [getEmphasizedPoint(plotContent), plotContent.nextPoint];
  });
  expect(summaries).toEqual([
    [secondPoint, secondPoint],
    [firstPoint, null],
    [firstPoint, secondPoint],
  ]);
});

test('draws an update tip to tail, or beside w if the two would coincide', () => {
  const setup = createBuiltInSetup('Four points');
  const viewport = fitViewport(computeFrame(setup).box, CANVASES[0]!);
  const layoutAfter = (stepCount: number) =>
    layoutWeightArrows(buildRunPlotContent(advanceBySteps(startRun(setup), stepCount)), viewport, 1);

  const triangle = layoutAfter(3);
  expect(triangle.sum).toEqual({
    previousWeights: [triangle.weights[0], viewport.toPixels({ x: 1, y: 0 })],
    change: [viewport.toPixels({ x: 1, y: 0 }), triangle.weights[1]],
  });
  const firstUpdate = layoutAfter(1);
  expect(computeDistance(firstUpdate.sum!.change[1], firstUpdate.weights[1])).toBeGreaterThan(viewport.em / 2);
});

function expectLegibleLabels(plotContent: PlotContent, viewport: Viewport, arrowScale: number) {
  const obstacles = listMarkObstacles(plotContent, viewport, arrowScale);
  const annotations = layoutAnnotations(plotContent, viewport, arrowScale, obstacles);
  const boxes = annotations.map(({ box }) => box);
  expect(boxes.flatMap(listCorners).filter((corner) => !containsPoint(viewport.area, corner))).toEqual([]);
  expect(listOverlappingPairs(boxes)).toEqual([]);

  const point = getEmphasizedPoint(plotContent)!;
  const distances = boxes.map((box) => measureDistanceToBox(box, viewport.toPointPixels(point)));
  expect(Math.min(...distances)).toBeGreaterThanOrEqual(viewport.ringRadius);
  expect(annotations.map(({ role }) => role)).toEqual(
    expect.arrayContaining(['point', hasLine(plotContent.weights) ? 'weights' : 'note']),
  );
}

test.each(DATASET_NAMES)(
  'on %s, the scale of w is constant, and labels stay inside the plot and cover neither each other nor the emphasized point',
  (name) => {
    const setup = createBuiltInSetup(name, { maxEpochs: 3 });
    const frame = computeFrame(setup);
    const { points, axes } = setup.dataset;
    const viewports = CANVASES.map((canvas) => fitViewport(frame.box, canvas, points.length, { axisNames: axes }));
    for (let run = startRun(setup); !isRunOver(run); run = advanceBySteps(run, 1)) {
      const plotContent = buildRunPlotContent(run);
      expect(computeArrowScale(frame, plotContent)).toBe(frame.arrowScale);
      for (const viewport of viewports) expectLegibleLabels(plotContent, viewport, frame.arrowScale);
    }
  },
);

test('on any setup, labels stay inside the plot and cover neither each other nor the emphasized point', async () => {
  await fc.assert(
    fc.property(setupArbitrary, fc.nat(8), fc.constantFrom(...CANVASES), (setup, stepCount, canvas) => {
      const frame = computeFrame(setup);
      const plotContent = buildRunPlotContent(advanceBySteps(startRun(setup), stepCount));
      const viewport = fitViewport(frame.box, canvas, setup.dataset.points.length);
      expectLegibleLabels(plotContent, viewport, computeArrowScale(frame, plotContent));
    }),
  );
});
