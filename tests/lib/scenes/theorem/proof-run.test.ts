import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatFullNumber } from '#lib/notation/notation.ts';
import {
  buildChainFormulas,
  buildConclusionFormulas,
  buildMarginFormulas,
  buildProjectionFormulas,
  buildSquaredNormFormulas,
  formatMeasure,
  type ProofFormulas,
} from '#lib/notation/proof-formulas.ts';
import { formatFormula } from '#lib/notation/terms.ts';
import { scaleToUnits } from '#lib/perceptron/decimal.ts';
import { TIE_RULES } from '#lib/perceptron/perceptron.ts';
import { getProblem } from '#lib/perceptron/problem.ts';
import type { PointText } from '#lib/perceptron/setup.ts';
import { traceSteps, trainPerceptron } from '#lib/perceptron/trace.ts';
import { computeLength, convertToPosition } from '#lib/plot/geometry.ts';
import { getBuiltInPlan } from '#lib/room/plan/built-in-plans.ts';
import { PROOF_STEPS } from '#lib/scenes/theorem/definition.ts';
import { getProofRun, type ProofRun } from '#lib/scenes/theorem/proof-run.ts';
import { createBuiltInSetup, createTestSetup, setupArbitrary } from '#tests/support/setups.ts';

const TOLERANCE = 1e-9;

/** A setup without a bias that starts at zero, labelled by a line through the origin. */
const separableSetupArbitrary = fc
  .record({
    normal: fc.tuple(fc.integer({ min: -5, max: 5 }), fc.integer({ min: 1, max: 5 })),
    positions: fc.array(fc.tuple(fc.integer({ min: -30, max: 30 }), fc.integer({ min: -30, max: 30 })), {
      minLength: 4,
      maxLength: 12,
    }),
    eta: fc.constantFrom('1', '0.1', '0.25', '3'),
    tie: fc.constantFrom(...TIE_RULES),
    maxEpochs: fc.integer({ min: 1, max: 100 }),
  })
  .map(({ normal: [p, q], positions, ...options }) =>
    createTestSetup(
      positions.map(([x1, x2]): PointText => [String(x1 / 10), String(x2 / 10), p * x1 + q * x2 > 0 ? 1 : -1]),
      { ...options, bias: false },
    ),
  );

async function assertForDrawnRuns(check: (proofRun: ProofRun) => void) {
  await fc.assert(
    fc.property(separableSetupArbitrary, (setup) => {
      const proofRun = getProofRun(setup);
      fc.pre(!proofRun.isExample);
      check(proofRun);
    }),
  );
}

function formatValues({ values }: ProofFormulas) {
  return values.map((formula) => formatFormula(typeof formula === 'function' ? formula(formatFullNumber) : formula));
}

function formatDisplayedLines({ theorem, update, pathEnd }: ProofRun) {
  const { point, before, after, squaredNorm } = update;
  const projections = { before: before.projection, after: after.projection, minGain: theorem.computeMinProjection(1) };
  return {
    margin: formatValues(buildMarginFormulas(theorem)),
    projection: formatValues(buildProjectionFormulas(point[2], projections)),
    norm: formatValues(buildSquaredNormFormulas(point[2], squaredNorm, theorem.computeMaxNorm(1) ** 2)),
    chain: formatValues(buildChainFormulas(theorem, pathEnd)),
    conclusion: formatValues(buildConclusionFormulas(theorem)),
  };
}

const parseNumbers = (line = '') => line.match(/[\d.]+/g)!.map(Number);

test('the example has short, exact values and converges after 10 updates', () => {
  const proofRun = getProofRun(createBuiltInSetup('Four points'));
  expect(formatDisplayedLines(proofRun)).toEqual({
    margin: ['w* = (0.8, 0.6)', 'γ = 0.5'],
    projection: ['w·w*: 1 → 2', 'rise: 1 ≥ ηγ = 0.5'],
    norm: ['5 = 3.25 − 5.5 + 7.25', 'rise: 1.75 ≤ η²R² = 9'],
    chain: ['w·w* = 3 ≥ kηγ = 2', '|w| ≈ 3.162 ≤ ηR√k = 6'],
    conclusion: ['(R/γ)² = (3/0.5)² = 36'],
  });
  expect(trainPerceptron(getProblem(proofRun.setup))).toMatchObject({ converged: true, updates: 10 });
});

test.each([
  ['Four points', { bias: false }, false],
  ['Iris', { bias: false }, false],
  ['Four points', { bias: false, eta: '0.1', tie: 'positive' }, false],
  // This run has one update, from w = (0, 0), so there is no angle to draw.
  ['Four points', { bias: false, tie: 'negative' }, true],
  ['Four points', {}, true],
  ['Iris', {}, true],
  ['AND', { bias: false }, true],
  ['XOR', { bias: false }, true],
  ['Four points', { bias: false, start: ['1', '0', '0'] }, true],
] as const)('for %s with %j, isExample is %s', (name, options, isExample) => {
  expect(getProofRun(createBuiltInSetup(name, options)).isExample).toBe(isExample);
});

test('the proof is never drawn on a run that has a bias or does not start at zero', async () => {
  await fc.assert(
    fc.property(setupArbitrary, (setup) => {
      expect(getProofRun(setup).setup.options).toMatchObject({ bias: false, start: ['0', '0', '0'] });
    }),
  );
});

test('the circle contains every point, the band contains none, and each touches its marked point', () =>
  assertForDrawnRuns(({ setup, theorem: { R, gamma, separator }, farthestPoint, nearestPoint }) => {
    const measureDistance = ([x1, x2, y]: PointText) => y * (separator[0] * Number(x1) + separator[1] * Number(x2));
    expect(Math.hypot(separator[0], separator[1])).toBeCloseTo(1, 9);
    expect(computeLength(convertToPosition(farthestPoint))).toBeCloseTo(R, 9);
    expect(measureDistance(nearestPoint)).toBeCloseTo(gamma, 9);
    for (const point of setup.dataset.points) {
      expect(computeLength(convertToPosition(point))).toBeLessThanOrEqual(R + TOLERANCE);
      expect(measureDistance(point)).toBeGreaterThanOrEqual(gamma - TOLERANCE);
    }
  }));

test('the drawn updates are those of the exact engine, and the terms of |w|² sum exactly', () =>
  assertForDrawnRuns(({ setup, update, path, updateHistory }) => {
    const problem = getProblem(setup);
    const rows = [...traceSteps(problem, problem.initialWeights, 0, updateHistory.stepCount)].filter(
      ({ updated }) => updated,
    );
    const row = rows[update.before.k]!;
    expect(updateHistory.entries).toHaveLength(trainPerceptron(problem).updates);
    expect([update.point, update.before.w, update.after.w]).toEqual([
      row.point,
      convertToPosition(row.before),
      convertToPosition(row.after),
    ]);
    expect(path.slice(1).map(({ w }) => w)).toEqual(
      rows.slice(0, path.length - 1).map(({ after }) => convertToPosition(after)),
    );

    const getUnits = (term: keyof typeof update.squaredNorm) => scaleToUnits(update.squaredNorm[term], 12);
    expect(getUnits('before') + getUnits('crossTerm') + getUnits('squaredChange')).toBe(getUnits('after'));
    expect(getUnits('after') - getUnits('before')).toBe(getUnits('gain'));
    expect(getUnits('crossTerm')).toBeLessThanOrEqual(0n);
    expect(Number(update.squaredNorm.crossTerm)).toBeCloseTo(2 * Number(setup.options.eta) * Number(row.margin), 9);
    expect(update.angle).toBeGreaterThanOrEqual(90);
  }));

test('every inequality holds for its displayed numbers, for any learning rate and tie rule', () =>
  assertForDrawnRuns((proofRun) => {
    const { projection, norm, chain, conclusion } = formatDisplayedLines(proofRun);
    const [gain, minGain] = parseNumbers(projection[1]);
    expect(gain).toBeGreaterThanOrEqual(minGain!);
    const [squaredGain, maxSquaredGain] = parseNumbers(norm[1]);
    expect(Number(squaredGain!.toPrecision(4)) * (norm[1]!.includes('−') ? -1 : 1)).toBeLessThanOrEqual(
      maxSquaredGain!,
    );
    const chainValues = [...parseNumbers(chain[0]).toReversed(), ...parseNumbers(chain[1])];
    expect(chainValues.toSorted((p, q) => p - q)).toEqual(chainValues);
    expect(proofRun.updateHistory.entries.length).toBeLessThanOrEqual(parseNumbers(conclusion[0]).at(-1)!);
  }));

test('formatMeasure marks a rounded value, but not floating-point error', () => {
  expect([0.1 + 0.2, Math.SQRT2, -0.6, 0, 1.0001].map(formatMeasure)).toEqual(['0.3', '≈1.414', '−0.6', '0', '≈1']);
});

test('the 50-minute plan has a stop for each step of the proof, in order', () => {
  const proofStops = getBuiltInPlan(50).stops.filter(
    (stop) => stop.scene === 'theorem' && !stop.showsRunBound && !stop.showsGapDemo,
  );
  expect(proofStops.map(({ demo }) => demo)).toEqual([...PROOF_STEPS.keys()]);
});
