import { type Rejection, createRejection } from '../../rejection.ts';
import { hasConverged, isRunOver, type Run } from './run.ts';

export function checkRunNotOver(run: Run): Rejection | null {
  if (!isRunOver(run)) return null;
  const reason = hasConverged(run) ? 'The run has converged.' : 'The run has reached its epoch limit.';
  return createRejection('run-over', `${reason} Reset it, or choose another dataset.`);
}
