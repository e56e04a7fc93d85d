import type { ReactNode } from 'react';
import type { Leaderboard } from '#lib/room/voting/leaderboard.ts';

/** Displays generated aliases only. It is rendered inside a button, so it uses only `<span>` elements. */
export function LeaderboardTable({ topEntries, omittedTieCount }: Leaderboard): ReactNode {
  return (
    <span className="m-auto flex w-full max-w-3xl flex-col gap-3 text-left">
      <span className="mb-3 text-6xl font-bold tracking-tight">Leaderboard</span>
      {topEntries.length === 0 && <span className="text-3xl text-muted">Nobody has a correct answer yet.</span>}
      {topEntries.map(({ rank, alias, correctCount }) => (
        <span
          key={alias}
          className="flex items-baseline gap-6 rounded-2xl border border-divider bg-card px-6 py-3 text-4xl"
        >
          <span className="w-8 font-bold text-accent tabular-nums">{rank}</span>{' '}
          <span className="flex-1 font-semibold">{alias}</span>{' '}
          <span className="text-muted tabular-nums">{correctCount} correct</span>
        </span>
      ))}
      <span className="mt-3 text-2xl text-muted">
        {omittedTieCount > 0 && `And ${omittedTieCount} more with ${topEntries.at(-1)?.correctCount ?? 0} correct. `}
        To find your leaderboard name, press your score on your phone.
      </span>
    </span>
  );
}
