import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { getProblem } from '#lib/perceptron/problem.ts';
import { traceSteps, trainPerceptron } from '#lib/perceptron/trace.ts';
import { computeRecentRows, computeRunSnapshot } from '#lib/perceptron/run/run-snapshot.ts';
import { computePlayback, LINE_TRANSITION_MS } from '#lib/perceptron/run/playback.ts';
import { applyMove, isRunOver, type Run, startRun, advanceToStep } from '#lib/perceptron/run/run.ts';
import { computeVerdict } from '#lib/perceptron/run/verdict.ts';
import {
  setupArbitrary,
  createBuiltInSetup,
  runSetupToEnd,
  createTestSetup,
  advanceBySteps,
} from '#tests/support/setups.ts';

function computeSnapshot(run: Run, t = run.position.t) {
  const progress = { ...run.position, verdict: computeVerdict(run) ?? undefined };
  return computeRunSnapshot(run.setup, progress, computeRecentRows(run.setup, progress), t);
}

test('any sequence of Step, Epoch, Back and Reset reaches the same position as single steps, and a client can recompute it', async () => {
  const movesArbitrary = fc.array(fc.constantFrom(1, 1, 3, Infinity, Infinity, 'back', 'back', 'reset'), {
    maxLength: 40,
    size: 'max',
  });
  await fc.assert(
    fc.property(setupArbitrary, movesArbitrary, (setup, moves) => {
      let run = startRun(setup);
      for (const move of moves) {
        if (move === 'back' || move === 'reset') run = applyMove(run, { type: move });
        else if (!isRunOver(run)) run = advanceBySteps(run, Number(move));
      }

      let referenceRun = startRun(setup);
      while (referenceRun.position.t < run.position.t) referenceRun = advanceBySteps(referenceRun, 1);
      expect(run.position).toEqual(referenceRun.position);

      const problem = getProblem(setup);
      const rows = [...traceSteps(problem, problem.initialWeights, 0, run.position.t)];
      const runSnapshot = computeSnapshot(run);
      expect(runSnapshot.rows).toEqual(rows.slice(-setup.dataset.points.length - 12));
      expect(runSnapshot.epochMistakes).toBe(run.position.epochMistakes);
      expect(runSnapshot.nextPoint === null).toBe(isRunOver(run));
    }),
  );
});

test('Finish reaches the same position as repeated Epochs, and one Back undoes it', async () => {
  await fc.assert(
    fc.property(setupArbitrary, (setup) => {
      const run = advanceBySteps(startRun(setup), 1);
      const finishedRun = applyMove(run, { type: 'advance', to: advanceToStep(run, Infinity) });
      expect(finishedRun.position).toEqual(runSetupToEnd(setup).position);
      expect(applyMove(finishedRun, { type: 'back' })).toEqual(run);
    }),
  );
});

test('Epoch advances to the end of the current epoch, and one Back undoes it', () => {
  const runAfterStep = advanceBySteps(startRun(createBuiltInSetup('Four points')), 1);
  const runAfterEpoch = advanceBySteps(runAfterStep, Infinity);
  expect(runAfterEpoch.position.t).toBe(4);
  expect(applyMove(runAfterEpoch, { type: 'back' })).toEqual(runAfterStep);
});

test('a playback frame within an epoch equals the snapshot after stepping to it', () => {
  let run = advanceBySteps(startRun(createBuiltInSetup('Separable')), Infinity);
  const runAfterEpoch = advanceBySteps(run, Infinity);
  while (run.position.t < runAfterEpoch.position.t) {
    run = advanceBySteps(run, 1);
    const [frameSnapshot, stepSnapshot] = [computeSnapshot(runAfterEpoch, run.position.t), computeSnapshot(run)];
    expect({ ...frameSnapshot, rows: frameSnapshot.rows.slice(-12) }).toEqual({
      ...stepSnapshot,
      rows: stepSnapshot.rows.slice(-12),
    });
  }
});

test('XOR gets the verdict "cycles" only after its first cycle, and the run continues', () => {
  const runBeforeCycle = advanceBySteps(startRun(createBuiltInSetup('XOR')), 3);
  expect(computeVerdict(runBeforeCycle)).toBeNull();

  const runAfterCycle = advanceBySteps(runBeforeCycle, 1);
  expect(computeVerdict(runAfterCycle)).toEqual({ type: 'cycles', from: 1, to: 1 });
  expect(isRunOver(runAfterCycle)).toBe(false);
});

test('non-separable data gets its verdict at the epoch limit and not before', () => {
  const run = runSetupToEnd(createBuiltInSetup('Non-separable', { maxEpochs: 2 }));
  expect(computeVerdict(run.previous!)).toBeNull();
  expect(computeVerdict(run)).toEqual({ type: 'inseparable' });
});

test('a run that reaches the epoch limit without a proof gets the verdict "limit"', () => {
  expect(computeVerdict(runSetupToEnd(createBuiltInSetup('AND', { maxEpochs: 3 })))).toEqual({
    type: 'limit',
  });

  // Not separable, but this tie rule treats the origin as correct, so the next epoch would have no mistakes.
  const positiveTieSetup = createTestSetup(
    [
      ['0', '0', 1],
      ['1', '1', 1],
      ['-1', '-1', -1],
    ],
    { bias: false, tie: 'positive', maxEpochs: 1 },
  );
  expect(computeVerdict(runSetupToEnd(positiveTieSetup))).toEqual({ type: 'limit' });
});

test('a run that would converge never gets the verdict "cycles" or "inseparable"', async () => {
  await fc.assert(
    fc.property(setupArbitrary, (setup) => {
      fc.pre(['cycles', 'inseparable'].includes(computeVerdict(runSetupToEnd(setup))!.type));
      expect(trainPerceptron(getProblem({ ...setup, options: { ...setup.options, maxEpochs: 500 } })).converged).toBe(
        false,
      );
    }),
  );
});

test('playback has a frame for each update of an Epoch, in order, and none for a single Step', () => {
  const { setup, position } = advanceBySteps(startRun(createBuiltInSetup('Four points')), Infinity);
  expect(computePlayback(0, computeRecentRows(setup, position)).frames).toEqual([1, 3]);
  expect(computePlayback(3, computeRecentRows(setup, position)).frames).toEqual([]);
  expect(computePlayback(7, computeRecentRows(setup, position)).frames).toEqual([]);
});

test.each([2, 20, 2000])('the playback of an Epoch of %i updates ends within two seconds', (pointCount) => {
  const points = Array.from({ length: pointCount }, (_, index) => ['1', '1', index % 2 ? 1 : -1] as const);
  const { setup, position } = advanceBySteps(startRun(createTestSetup(points)), Infinity);
  const { frames, frameMs } = computePlayback(0, computeRecentRows(setup, position));
  expect(position.mistakes).toBe(pointCount);
  expect(frames.length * frameMs + LINE_TRANSITION_MS).toBeLessThanOrEqual(2000);
});
