// What the plot shows for one run snapshot.
import type { Dataset, PointText, WeightsText } from '../perceptron/setup.ts';
import type { TraceRow } from '../perceptron/trace.ts';
import type { RunSnapshot } from '../perceptron/run/run-snapshot.ts';

/**
 * The point that the picture is about.
 * - `next`: the next point. The last step is not drawn.
 * - `answered`: the point of the last step, alone.
 * - `visited`: the point of the last step, with the next point de-emphasized. Before the first step it equals `next`.
 */
export type Emphasis = 'next' | 'answered' | 'visited';

export interface PlotContent {
  dataset: Dataset;
  weights: WeightsText;
  /** The weights of earlier decision boundaries. */
  previousLines: WeightsText[];
  /** The last step, if it was an update. It is drawn as a tip-to-tail vector sum. */
  update: TraceRow | null;
  lastPoint: PointText | null;
  nextPoint: PointText | null;
  hidesNumbers?: boolean;
}

const MAX_PREVIOUS_LINES = 8;

/**
 * If `isCyclic`, keeps several previous lines, since the run would otherwise appear idle. Any other run has a previous
 * line only if its last step was an update.
 */
export function buildPlotContent(
  { setup: { dataset }, weights, rows, nextPoint }: Pick<RunSnapshot, 'setup' | 'weights' | 'rows' | 'nextPoint'>,
  { emphasis, isCyclic }: { emphasis: Emphasis; isCyclic: boolean },
): PlotContent {
  if (emphasis === 'next') return { dataset, weights, previousLines: [], update: null, lastPoint: null, nextPoint };

  const lastRow = rows.at(-1);
  const updates = (isCyclic ? rows : rows.slice(-1)).filter(({ updated }) => updated).slice(-MAX_PREVIOUS_LINES);
  const previousLines = new Map(updates.map(({ before }) => [before.join(), before]));
  return {
    dataset,
    weights,
    previousLines: [...previousLines.values()],
    update: lastRow?.updated ? lastRow : null,
    lastPoint: lastRow?.point ?? null,
    nextPoint: emphasis === 'answered' ? null : nextPoint,
  };
}

export function getEmphasizedPoint({ lastPoint, nextPoint }: PlotContent): PointText | null {
  return lastPoint ?? nextPoint;
}
