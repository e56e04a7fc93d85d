import { type ReactNode, useCallback } from 'react';
import { formatCount, formatGroupedInteger } from '#lib/notation/notation.ts';
import { getProblem } from '#lib/perceptron/problem.ts';
import { getSeparability } from '#lib/perceptron/separability.ts';
import { type Dataset, type TrainingOptions, createSetup } from '#lib/perceptron/setup.ts';
import { trainIncrementally } from '#lib/perceptron/trace.ts';
import { useTaskResult } from '#app/_browser/use-task-result.ts';

function* computeForecast(dataset: Dataset, options: TrainingOptions): Generator<void, string> {
  if (dataset.points.length === 0) return 'There are no points yet. Tap the plot, paste cells or drop a file.';
  const problem = getProblem(createSetup(dataset, options));
  yield;
  const { separable } = getSeparability(problem);
  let outcomeText = '';
  for (const { converged, updates, epochs } of trainIncrementally(problem)) {
    const updateCountText = formatCount(updates, 'update', formatGroupedInteger);
    outcomeText = converged
      ? `converges after ${updateCountText}, in ${formatCount(epochs, 'epoch')}`
      : `reaches the limit of ${formatCount(epochs, 'epoch')} after ${updateCountText}`;
    yield;
  }
  const pointCountText = formatCount(dataset.points.length, 'point', formatGroupedInteger);
  return `${pointCountText}, ${separable ? '' : 'not '}separable${options.bias ? '' : ' by a line through the origin'}. The run ${outcomeText}.`;
}

/** States whether `dataset` is separable, and how a run on it with `options` would end. */
export function RunForecast({ dataset, options }: { dataset: Dataset; options: TrainingOptions }): ReactNode {
  const text = useTaskResult(useCallback(() => computeForecast(dataset, options), [dataset, options]));
  return (
    <p
      role="status"
      aria-label="Forecast"
      aria-busy={text === null}
      className="rounded-lg bg-accent-soft px-3 py-1.5 font-semibold"
    >
      {text ?? 'Calculating…'}
    </p>
  );
}
