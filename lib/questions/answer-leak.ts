import type { PointText, WeightsText } from '../perceptron/setup.ts';
import type { TraceRow } from '../perceptron/trace.ts';

/** The point and the weights that an open vote is about. */
export interface PendingStep {
  nextPoint: PointText | null;
  weights: WeightsText;
}

/** Whether a row has the same point and weights as `pendingStep`. In a run that cycles, such a row shows the answer. */
export function leaksAnswer({ point, before }: TraceRow, pendingStep: PendingStep | null): boolean {
  return (
    pendingStep !== null &&
    point.join() === pendingStep.nextPoint?.join() &&
    before.join() === pendingStep.weights.join()
  );
}
