import type { ReactNode } from 'react';
import { getBuiltInDataset } from '#lib/perceptron/datasets.ts';
import { DEFAULT_OPTIONS } from '#lib/perceptron/setup.ts';
import { computeRecentRows, computeRunSnapshot } from '#lib/perceptron/run/run-snapshot.ts';
import { advanceWithinEpoch, startRun } from '#lib/perceptron/run/run.ts';
import { Plot } from '../plot/plot.tsx';

/** Plots the second update of the run on the Four points dataset, computed at build time. */
export function RunPreview(): ReactNode {
  const setup = { dataset: getBuiltInDataset('Four points'), options: DEFAULT_OPTIONS };
  const position = advanceWithinEpoch(startRun(setup), 3);
  const runSnapshot = computeRunSnapshot(setup, position, computeRecentRows(setup, position), position.t);
  return <Plot runSnapshot={runSnapshot} className="h-80 md:h-[32rem]" />;
}
