import type { ReactNode } from 'react';
import { GLOSSARY } from '#lib/scenes/glossary/glossary.ts';
import { FormulaText } from '#app/_features/math/formula-text.tsx';
import { SceneLink } from './glossary-term.tsx';

/** Every definition, for reading and printing. A `GlossaryTerm` links to its entry. */
export function GlossaryList(): ReactNode {
  return (
    <dl className="grid grid-cols-1 gap-2 print:grid-cols-2 @3xl:grid-cols-2 @3xl:gap-3">
      {Object.entries(GLOSSARY).map(([id, { term, text, scene }]) => (
        <div
          key={id}
          id={`term-${id}`}
          className="flex break-inside-avoid flex-col rounded-xl border border-divider bg-card px-4 py-2 leading-snug target:border-accent"
        >
          <dt className="text-lg font-bold">{term}</dt>
          <dd>
            <FormulaText text={text} />
          </dd>
          <dd className="mt-auto flex pt-1">
            <SceneLink scene={scene} />
          </dd>
        </div>
      ))}
    </dl>
  );
}
