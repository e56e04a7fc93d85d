import type { ReactNode } from 'react';
import type { RunSnapshot } from '#lib/perceptron/run/run-snapshot.ts';
import { GlossaryTerm } from '../glossary/glossary-term.tsx';

interface CounterProps {
  runSnapshot: RunSnapshot;
}

/** `Epoch 1 (2 of 4 seen)` */
export function EpochPosition({ runSnapshot: { setup, epoch, visitedCount } }: CounterProps): ReactNode {
  return (
    <span className="tabular-nums">
      <GlossaryTerm id="epoch">Epoch</GlossaryTerm> <CounterValue value={epoch} /> ({visitedCount} of{' '}
      {setup.dataset.points.length} seen)
    </span>
  );
}

/** The current epoch and its mistake count, in one line. */
export function EpochProgress({ runSnapshot }: CounterProps): ReactNode {
  const { epochMistakes } = runSnapshot;
  return (
    <p className="mt-1 text-muted">
      <EpochPosition runSnapshot={runSnapshot} />: <CounterValue value={epochMistakes} />{' '}
      {epochMistakes === 1 ? 'mistake' : 'mistakes'}
    </p>
  );
}

/** The current epoch, its mistake count and the run's. */
export function RunCounters({ runSnapshot, className }: CounterProps & { className: string }): ReactNode {
  const { epochMistakes, mistakes } = runSnapshot;
  return (
    <p className={className}>
      <EpochPosition runSnapshot={runSnapshot} />{' '}
      <span>
        Mistakes: <CounterValue value={epochMistakes} /> this epoch, <CounterValue value={mistakes} /> in total
      </span>
    </p>
  );
}

function CounterValue({ value }: { value: number }): ReactNode {
  return (
    <b translate="no" className="font-semibold text-foreground tabular-nums">
      {value}
    </b>
  );
}
