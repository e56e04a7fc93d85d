import type { ReactNode } from 'react';
import { ACCURACY_NOTE, countCorrect } from '#lib/perceptron/accuracy.ts';
import { formatAccuracy, formatPair } from '#lib/notation/notation.ts';
import { getProblem } from '#lib/perceptron/problem.ts';
import type { RunSnapshot } from '#lib/perceptron/run/run-snapshot.ts';
import { getSeparability } from '#lib/perceptron/separability.ts';
import { ExactText } from '#app/_features/math/exact-text.tsx';
import { GlossaryTerm } from '../glossary/glossary-term.tsx';

const TABLE_ROWS: [heading: ReactNode, renderCell: (runSnapshot: RunSnapshot) => ReactNode][] = [
  [
    <GlossaryTerm key="separable" id="separability">
      Separable?
    </GlossaryTerm>,
    ({ setup }) => (getSeparability(getProblem(setup)).separable ? 'Yes' : 'No'),
  ],
  ['Converged?', renderConvergenceStatus],
  [
    <GlossaryTerm key="epochs" id="epoch">
      Epochs
    </GlossaryTerm>,
    ({ t, epoch }) => (t === 0 ? 0 : epoch),
  ],
  ['Total mistakes', ({ mistakes }) => mistakes],
  ['In the last epoch', ({ epochMistakes }) => epochMistakes],
  [
    'Accuracy',
    ({ setup, weights }) => formatAccuracy(countCorrect(getProblem(setup), weights), setup.dataset.points.length),
  ],
  [
    'w and b',
    ({ weights }) => (
      <ExactText formatText={(notation) => `${formatPair(notation, weights)}, ${notation(weights[2])}`} />
    ),
  ],
];

export function OutcomesTable({ runSnapshots }: { runSnapshots: RunSnapshot[] }): ReactNode {
  return (
    <>
      <table
        aria-label="The three runs"
        className="w-full flex-1 table-fixed text-center text-figure tabular-nums @3xl:text-lead"
      >
        <thead>
          <tr>
            <td />
            {runSnapshots.map(({ setup }, index) => (
              <th key={index} scope="col" className="py-1 font-bold tracking-tight">
                {setup.dataset.name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {TABLE_ROWS.map(([heading, renderCell], index) => (
            <tr key={index} className="border-t border-divider">
              <th scope="row" className="py-2 text-left font-normal text-muted @3xl:py-0">
                {heading}
              </th>
              {runSnapshots.map((runSnapshot, column) => (
                <td key={column} className="@3xl:px-3">
                  {renderCell(runSnapshot)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <p className="text-muted">{ACCURACY_NOTE}</p>
    </>
  );
}

function renderConvergenceStatus({ verdict }: RunSnapshot): ReactNode {
  if (verdict?.type === 'converged') return <b className="font-bold text-accent">Yes</b>;
  if (verdict?.type === 'cycles') return <b className="font-bold">Never: it repeats</b>;
  if (verdict?.type === 'inseparable') return <b className="font-bold">Never: not separable</b>;
  return 'Not so far';
}
