import { scaleLinear } from 'd3-scale';
import type { ReactNode } from 'react';
import type { RunSnapshot } from '#lib/perceptron/run/run-snapshot.ts';
import { countEpochMistakes } from '#lib/perceptron/update-history.ts';
import { Chart } from '#app/_features/plot/chart.tsx';
import { useUpdateHistory } from '../use-update-history.ts';

const MIN_EPOCH_COUNT = 5;
const MAX_EPOCH_COUNT = 100;
/** As a fraction of the distance between two epochs. */
const BAR_WIDTH = 0.7;
/** Leaves space for the count above the highest bar. */
const Y_RANGE_FACTOR = 1.25;

/** A bar chart of the mistakes in each epoch, with the current epoch in the accent colour. */
export function EpochChart({ runSnapshot, className }: { runSnapshot: RunSnapshot; className: string }): ReactNode {
  const { setup, t, epoch: currentEpoch } = runSnapshot;
  const updateHistory = useUpdateHistory(setup, t);
  const firstEpoch = Math.max(1, currentEpoch - MAX_EPOCH_COUNT + 1);
  const mistakeCounts = updateHistory
    ? Array.from({ length: currentEpoch - firstEpoch + 1 }, (_, index) =>
        countEpochMistakes(updateHistory, firstEpoch + index, t),
      )
    : [];
  const title = firstEpoch === 1 ? 'Mistakes per epoch' : `Mistakes, epochs ${firstEpoch}–${currentEpoch}`;
  const lastEpoch = Math.max(MIN_EPOCH_COUNT, currentEpoch);
  const maxCount = Math.max(2, ...mistakeCounts);
  const xScale = scaleLinear().domain([firstEpoch - 0.6, lastEpoch + 0.6]);
  const yScale = scaleLinear().domain([0, maxCount * Y_RANGE_FACTOR]);
  return (
    <Chart
      label={`${title}: ${mistakeCounts.join(', ')}`}
      x={{ scale: xScale, name: 'epoch', ticks: xScale.ticks(7).filter(Number.isInteger) }}
      y={{ scale: yScale, name: 'mistakes', ticks: yScale.ticks(3).filter(Number.isInteger) }}
      className={className}
    >
      {(toPixels, em) =>
        mistakeCounts.map((count, index) => {
          const epoch = firstEpoch + index;
          const topLeft = toPixels(epoch - BAR_WIDTH / 2, count);
          const bottomRight = toPixels(epoch + BAR_WIDTH / 2, 0);
          const width = bottomRight.x - topLeft.x;
          const hasSpaceForCount = width / BAR_WIDTH > em * (0.65 * String(maxCount).length + 0.4);
          const isCurrent = epoch === currentEpoch;
          return (
            <g key={epoch} className={isCurrent ? 'fill-accent' : 'fill-subtle'}>
              <rect {...topLeft} width={width} height={bottomRight.y - topLeft.y} />
              {hasSpaceForCount && (
                <text
                  x={topLeft.x + width / 2}
                  y={topLeft.y - 0.3 * em}
                  textAnchor="middle"
                  className={isCurrent ? 'font-bold' : 'fill-muted'}
                >
                  {count}
                </text>
              )}
            </g>
          );
        })
      }
    </Chart>
  );
}
