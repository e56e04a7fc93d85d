// The run on which the proof is drawn. It has no bias and starts at zero, so R and γ are lengths in the plot.
import { greatest, least } from 'd3-array';
import { type ConvergenceGuarantee, evaluateConvergenceTheorem } from '../../perceptron/convergence-theorem.ts';
import { formatDecimal } from '../../perceptron/decimal.ts';
import { memoizeByIdentity } from '../../perceptron/memoize.ts';
import { computeMargin, type Weights } from '../../perceptron/perceptron.ts';
import { getPointAtStep, getProblem, type Problem, serializeWeights } from '../../perceptron/problem.ts';
import { getStepLimit } from '../../perceptron/run/run.ts';
import { DEFAULT_OPTIONS, type PointText, type Setup } from '../../perceptron/setup.ts';
import {
  extendUpdateHistory,
  getUpdateHistory,
  getWeightsAfterUpdates,
  type UpdateHistory,
} from '../../perceptron/update-history.ts';
import { computeDotProduct } from '../../perceptron/convex-hull.ts';
import { computeLength, convertToPosition, type Vector2 } from '../../plot/geometry.ts';

/** The weights after `k` updates. */
interface MeasuredWeights {
  k: number;
  w: Vector2;
  /** w·w* */
  projection: number;
  norm: number;
}

export interface ProofUpdate {
  point: PointText;
  before: MeasuredWeights;
  after: MeasuredWeights;
  /** Between w and yx, in degrees. */
  angle: number;
  /** Exact decimal text: `after` = `before` + `crossTerm` + `squaredChange`, and `gain` = `after` − `before`. */
  squaredNorm: Record<'before' | 'crossTerm' | 'squaredChange' | 'after' | 'gain', string>;
}

export interface ProofRun {
  setup: Setup;
  isExample: boolean;
  theorem: ConvergenceGuarantee;
  /** Complete: it reaches convergence or the epoch limit. */
  updateHistory: UpdateHistory;
  /** A point at distance R from the origin, and a point at distance γ from the line of w*. */
  farthestPoint: PointText;
  nearestPoint: PointText;
  /** The update that illustrates the two inequalities. */
  update: ProofUpdate;
  /** The initial weights and those after each of the first few updates. `pathEnd` is the last of them. */
  path: MeasuredWeights[];
  pathEnd: MeasuredWeights;
}

/** R = 3, w* = (0.8, 0.6) and γ = 0.5. The run converges after 10 updates. */
const EXAMPLE_SETUP: Setup = {
  dataset: {
    name: 'Example data',
    points: [
      ['-1.7', '0.6', -1],
      ['-0.7', '2.6', 1],
      ['1.9', '-1.7', 1],
      ['1.1', '-2.3', -1],
      ['2.4', '0.2', 1],
      ['-1.8', '-2.4', -1],
      ['0.8', '2.2', 1],
      ['-2.4', '-0.7', -1],
      ['2.1', '1.6', 1],
      ['-0.3', '-1.9', -1],
    ],
  },
  options: { ...DEFAULT_OPTIONS, bias: false },
};

/** Beyond these limits the band, the circle and the unit vector w* are not all visible at one scale. */
const MAX_RADIUS_TO_MARGIN = 30;
const RADIUS_RANGE = { min: 0.5, max: 12 };
/** With `MAX_RADIUS_TO_MARGIN`, it bounds the cost of computing the whole run synchronously. */
const MAX_POINT_COUNT = 200;
/** In degrees. At a larger angle, the three vectors of an update overlap. */
const MAX_UPDATE_ANGLE = 165;
const MAX_PATH_UPDATES = 4;

/** Returns the run of `setup` if the proof can be drawn on it, and otherwise that of a built-in example. */
export const getProofRun = memoizeByIdentity((setup: Setup): ProofRun => {
  const proofRun = computeProofRun(setup) ?? computeProofRun(EXAMPLE_SETUP);
  if (!proofRun) throw new Error('Expected computeProofRun to accept EXAMPLE_SETUP.');
  return proofRun;
});

function computeProofRun(setup: Setup): ProofRun | null {
  const { points } = setup.dataset;
  if (setup.options.bias || points.length > MAX_POINT_COUNT) return null;
  const problem = getProblem(setup);
  const theorem = evaluateConvergenceTheorem(problem);
  if (!theorem.separable || !theorem.isZeroInitialized) return null;
  const { R, gamma, separator, maxUpdates } = theorem;
  if (R < RADIUS_RANGE.min || R > RADIUS_RANGE.max || R > MAX_RADIUS_TO_MARGIN * gamma) return null;

  // Every epoch before convergence has an update, so `maxUpdates` also bounds the number of epochs.
  const endStep = Math.min(getStepLimit(setup), Math.ceil(maxUpdates + 1) * points.length);
  const updateHistory = getUpdateHistory(problem);
  Array.from(extendUpdateHistory(updateHistory, endStep));

  const measureWeights = (k: number): MeasuredWeights => {
    const weights = getWeightsAfterUpdates(updateHistory, k);
    return {
      k,
      w: convertToPosition(serializeWeights(weights, problem.decimalPlaces)),
      ...theorem.measureWeights(weights),
    };
  };
  const update = updateHistory.entries
    .map(({ t, weights }, k): ProofUpdate => {
      const squaredNorm = expandSquaredNorm(problem, t, getWeightsAfterUpdates(updateHistory, k), weights);
      const cosine =
        Number(squaredNorm.crossTerm) / 2 / Math.sqrt(Number(squaredNorm.before) * Number(squaredNorm.squaredChange));
      const angle = (Math.acos(cosine) * 180) / Math.PI;
      return {
        point: getPointAtStep(points, t),
        before: measureWeights(k),
        after: measureWeights(k + 1),
        angle,
        squaredNorm,
      };
    })
    .find(({ before, angle }) => before.k > 0 && angle <= MAX_UPDATE_ANGLE);
  const farthestPoint = greatest(points, (point) => computeLength(convertToPosition(point)));
  const nearestPoint = least(points, ([x1, x2, y]) => y * (separator[0] * Number(x1) + separator[1] * Number(x2)));
  if (!update || !farthestPoint || !nearestPoint) return null;

  const pathLength = Math.min(MAX_PATH_UPDATES, updateHistory.entries.length);
  return {
    setup,
    isExample: setup === EXAMPLE_SETUP,
    theorem,
    updateHistory,
    farthestPoint,
    nearestPoint,
    update,
    path: Array.from({ length: pathLength + 1 }, (_, k) => measureWeights(k)),
    pathEnd: measureWeights(pathLength),
  };
}

/** Evaluates each term of |w + ηyx|² = |w|² + 2ηy·a + η²|x|² for the update at step `t`. */
function expandSquaredNorm(
  { points, rule, decimalPlaces }: Problem,
  t: number,
  before: Weights,
  after: Weights,
): ProofUpdate['squaredNorm'] {
  const point = getPointAtStep(points, t);
  const computeSquaredNorm = (vector: Weights['w']): bigint => computeDotProduct([...vector, 0n], [...vector, 0n]);
  const formatTerm = (units: bigint): string => formatDecimal(units, 2 * decimalPlaces.w);
  return {
    before: formatTerm(computeSquaredNorm(before.w)),
    crossTerm: formatTerm(2n * rule.eta.w * computeMargin(before, point)),
    squaredChange: formatTerm(rule.eta.w ** 2n * computeSquaredNorm(point.x)),
    after: formatTerm(computeSquaredNorm(after.w)),
    gain: formatTerm(computeSquaredNorm(after.w) - computeSquaredNorm(before.w)),
  };
}
