import clsx from 'clsx';
import type { ReactNode } from 'react';
import { GLOSSARY, TERM_IDS } from '#lib/scenes/glossary/glossary.ts';
import { FormulaText } from '#app/_features/math/formula-text.tsx';
import { VoteWeights } from '#app/_features/math/weights-display.tsx';
import { SlideHeadline, SlidePanel } from '#app/_ui/slide.tsx';
import type { SceneProps } from '../scene-props.ts';
import { SceneLink } from './glossary-term.tsx';
import { TermFigure } from './term-figure.tsx';

/** One definition at a time, beside the list of terms. */
export function GlossaryScene({
  sceneState: { termIndex },
  runSnapshot,
  isQuestionPending,
  onChange,
}: SceneProps): ReactNode {
  const termId = TERM_IDS[termIndex] ?? 'activation';
  const { term, text, scene } = GLOSSARY[termId];
  return (
    <div className="grid grid-cols-1 gap-x-8 gap-y-3 @3xl:h-full @3xl:grid-cols-[auto_minmax(0,1fr)] @3xl:grid-rows-1">
      <SlidePanel>
        <div aria-live="polite" className="flex flex-col gap-3">
          <SlideHeadline>{term}</SlideHeadline>
          {/* The minimum height keeps the figure still from term to term. */}
          <p className="text-lead @max-sm:min-h-[5lh] @3xl:min-h-[4lh] @6xl:min-h-[3lh]">
            <FormulaText text={text} />
          </p>
        </div>
        <TermFigure termId={termId} className="h-44 @3xl:h-auto @3xl:flex-1" />
        {isQuestionPending && <VoteWeights runSnapshot={runSnapshot} />}
        {onChange && !isQuestionPending && (
          <div data-slide-control className="flex justify-end text-base print:hidden">
            <SceneLink scene={scene} />
          </div>
        )}
      </SlidePanel>
      <ul
        aria-label="Terms"
        className="grid grid-cols-2 border-divider text-body @3xl:order-first @3xl:auto-rows-fr @3xl:grid-cols-1 @3xl:border-r @3xl:pr-4"
      >
        {TERM_IDS.map((id, index) => {
          const className = clsx(
            'flex size-full items-center rounded-lg px-3 py-2 text-left font-medium @3xl:py-0',
            id === termId ? 'bg-accent text-on-accent' : 'text-muted',
          );
          return (
            <li key={id} aria-current={id === termId || undefined}>
              {onChange ? (
                <button
                  type="button"
                  // The term "Epoch" must not have the same accessible name as the control.
                  aria-label={`Define ${GLOSSARY[id].term}`}
                  aria-pressed={id === termId}
                  onClick={() => onChange({ termIndex: index })}
                  className={clsx(className, 'cursor-pointer', id !== termId && 'hover:bg-accent-soft')}
                >
                  {GLOSSARY[id].term}
                </button>
              ) : (
                <span className={className}>{GLOSSARY[id].term}</span>
              )}
            </li>
          );
        })}
      </ul>
    </div>
  );
}
