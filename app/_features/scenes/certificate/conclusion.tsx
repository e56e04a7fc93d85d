// What the table proves, in words.
import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { countCorrect } from '#lib/perceptron/accuracy.ts';
import type { UpdateHistory } from '#lib/perceptron/update-history.ts';
import { formatGroupedInteger } from '#lib/notation/notation.ts';
import { verifyProgress } from '#lib/scenes/certificate/certificate.ts';
import type { RunProgress } from '#lib/perceptron/run/run-snapshot.ts';
import { WeightsDisplay } from '#app/_features/math/weights-display.tsx';
import { GlossaryTerm } from '../glossary/glossary-term.tsx';

interface ConclusionProps {
  updateHistory: UpdateHistory;
  run: RunProgress;
}

export function getRunHeadline({ updateHistory, run: { t, verdict } }: ConclusionProps): string {
  switch (verdict?.type) {
    case undefined:
      return 'Each row follows from the one above';
    case 'converged':
      return `Epoch ${t / updateHistory.problem.points.length} had no update: the run has converged`;
    case 'cycles':
      return 'The rows repeat: the run never converges';
    case 'inseparable':
      return 'Every epoch has an update: it never converges';
    case 'limit':
      return 'The run has reached the epoch limit';
  }
}

export function Conclusion({ updateHistory: { problem }, run }: ConclusionProps): ReactNode {
  const pointCount = problem.points.length;
  const correctCount = countCorrect(problem, run.weights);
  const isSeparated = correctCount === pointCount;
  return (
    <>
      <WeightsDisplay runSnapshot={run} className="text-lead font-bold" />
      <p>
        These weights {!isSeparated && 'do not '}
        <GlossaryTerm id="separability">separate</GlossaryTerm> the data: {correctCount} of {pointCount} points are
        correct.
        {!isSeparated &&
          run.verdict?.type === 'converged' &&
          ' The rest have an activation of 0, which this tie rule accepts.'}
      </p>
    </>
  );
}

/** Whether the rows, which this browser computes, end at the weights that the server sent. */
export function VerificationNote({ updateHistory, run }: ConclusionProps): ReactNode {
  if (run.t === 0) return null;
  if (!verifyProgress(updateHistory, run))
    return (
      <p role="alert" className="font-bold">
        These rows do not arrive at the weights that this browser was sent. Reload the page.
      </p>
    );
  return (
    <p className="flex items-center gap-1 text-muted">
      <Check strokeWidth={3} className="size-[1em] shrink-0" />
      This browser recomputed {run.t === 1 ? 'the row' : `all ${formatGroupedInteger(run.t)} rows`}.
    </p>
  );
}
