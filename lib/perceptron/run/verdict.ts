import { getProblem } from '../problem.ts';
import { isConvergenceImpossible } from '../separability.ts';
import { hasConverged, isRunOver, type Run } from './run.ts';

/** What is known of a run's convergence so far. `cycles` and `inseparable` both mean that it never converges. */
export type Verdict =
  { type: 'converged' } | { type: 'cycles'; from: number; to: number } | { type: 'inseparable' } | { type: 'limit' };

/** `inseparable` is withheld until the epoch limit, so that the class first sees the run fail. */
export function computeVerdict(run: Run): Verdict | null {
  if (hasConverged(run)) return { type: 'converged' };
  if (run.position.cycle) return { type: 'cycles', ...run.position.cycle };
  if (!isRunOver(run)) return null;
  return { type: isConvergenceImpossible(getProblem(run.setup)) ? 'inseparable' : 'limit' };
}
