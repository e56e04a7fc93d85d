import clsx from 'clsx';
import type { ReactNode } from 'react';
import { formatCount, describeLineType } from '#lib/notation/notation.ts';
import type { RunSnapshot } from '#lib/perceptron/run/run-snapshot.ts';
import type { Verdict } from '#lib/perceptron/run/verdict.ts';

interface VerdictNoteProps {
  runSnapshot: RunSnapshot;
  /** Puts the verdict on its own line, at the size of a headline. */
  hasHeadline?: boolean;
}

export function VerdictNote({ runSnapshot, hasHeadline = false }: VerdictNoteProps): ReactNode {
  if (!runSnapshot.verdict) return null;
  const [headline, reason] = describeVerdict(runSnapshot.verdict, runSnapshot);
  return (
    <p
      className={clsx(
        'rounded-[0.6em] px-[0.8em] text-pretty',
        hasHeadline ? 'py-[0.6em]' : 'py-[0.4em]',
        runSnapshot.verdict.type === 'converged' ? 'bg-accent text-on-accent' : 'bg-foreground text-card',
      )}
    >
      <strong className={clsx('font-bold', hasHeadline && 'mb-1 block text-headline tracking-tight')}>
        {headline}.
      </strong>{' '}
      {reason}
    </p>
  );
}

/** Returns a headline and its reason. */
export function describeVerdict(
  verdict: Verdict,
  { setup, t, epoch, mistakes, nextPoint }: RunSnapshot,
): [string, string] {
  const limitText = `the limit of ${formatCount(epoch, 'epoch')}`;
  switch (verdict.type) {
    case 'converged':
      return [
        'Converged',
        `Epoch ${epoch} had no mistakes. It took ${formatCount(mistakes, 'update')} in ${formatCount(t, 'step')}.`,
      ];
    case 'cycles': {
      const cycleStartText = verdict.from === verdict.to ? 'it' : `epoch ${verdict.from}`;
      const stopText = nextPoint ? '' : ` Stopped at ${limitText}.`;
      return [
        'Never converges',
        `Epoch ${verdict.to} ended where ${cycleStartText} began, so the run repeats for ever.${stopText}`,
      ];
    }
    case 'inseparable':
      return [
        'Never converges',
        `No ${describeLineType(setup.options)} separates these points. Stopped at ${limitText}.`,
      ];
    case 'limit':
      return [`Reached ${limitText}`, 'There has been no epoch without a mistake so far.'];
  }
}
