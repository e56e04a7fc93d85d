export const TARGET_NAMES = [
  'floor',
  'colyseus-default',
  'colyseus-tuned',
  'socketio-stock',
  'perceptron-live',
  'perceptron-live-early',
] as const;
export type TargetName = (typeof TARGET_NAMES)[number];

/**
 * The product, with students who join in the handshake. Its results are printed, but omitted from the JSON file and the
 * chart.
 */
export const EARLY_JOIN_TARGET: TargetName = 'perceptron-live-early';

export function isProduct(name: TargetName): boolean {
  return name === 'perceptron-live' || name === EARLY_JOIN_TARGET;
}

/** The metrics of one run that are written to the JSON file. */
export interface SummaryMetrics {
  lectureCpuMs: number;
  joinMs: number;
  stepP50Ms: number;
  ackP99Ms: number;
  bytesPerStudent: number;
  rssMiB: number;
}

export interface RunMetrics extends SummaryMetrics {
  /** This and the next two fields are the components of `lectureCpuMs`. */
  joinCpuMs: number;
  stepCpuMs: number;
  questionCpuMs: number;
  /** The maximum latency among the evenly spaced votes, each measured from its scheduled send time. */
  spreadAckMaxMs: number;
  /** The number of acknowledged votes. */
  votes: number;
}

export function pickSummaryMetrics({
  lectureCpuMs,
  joinMs,
  stepP50Ms,
  ackP99Ms,
  bytesPerStudent,
  rssMiB,
}: RunMetrics): SummaryMetrics {
  return { lectureCpuMs, joinMs, stepP50Ms, ackP99Ms, bytesPerStudent, rssMiB };
}
