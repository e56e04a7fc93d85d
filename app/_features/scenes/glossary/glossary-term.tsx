'use client';

import { createContext, type MouseEvent, type ReactNode, use, useState } from 'react';
import { createPortal } from 'react-dom';
import { GLOSSARY, type TermId } from '#lib/scenes/glossary/glossary.ts';
import { SCENES, type SceneName } from '#lib/scenes/registry.ts';
import { FormulaText } from '#app/_features/math/formula-text.tsx';
import { Dialog } from '#app/_ui/dialog.tsx';

/**
 * A host page provides the function that switches its room to a scene. If it is null, `SceneLink` links to the guide.
 */
export const SceneNavigationContext = createContext<((scene: SceneName) => void) | null>(null);

/**
 * A glossary term that opens its definition in a dialog. Before hydration, it is a link to the definition in the guide.
 */
export function GlossaryTerm({ id, children }: { id: TermId; children: ReactNode }): ReactNode {
  const [isOpen, setIsOpen] = useState(false);
  const { term, text, scene } = GLOSSARY[id];

  function openDefinition(event: MouseEvent): void {
    event.preventDefault();
    setIsOpen(true);
  }

  return (
    <>
      <a
        href={`/learn#term-${id}`}
        aria-haspopup="dialog"
        onClick={openDefinition}
        className="underline decoration-subtle decoration-dotted decoration-[0.08em] underline-offset-[0.2em] hover:decoration-accent print:no-underline"
      >
        {children}
      </a>
      {isOpen &&
        createPortal(
          <Dialog title={term} onClose={() => setIsOpen(false)}>
            <p className="text-lead">
              <FormulaText text={text} />
            </p>
            <SceneLink scene={scene} onNavigate={() => setIsOpen(false)} />
          </Dialog>,
          document.body,
        )}
    </>
  );
}

export function SceneLink({ scene, onNavigate }: { scene: SceneName; onNavigate?: () => void }): ReactNode {
  const navigateToScene = use(SceneNavigationContext);

  function handleClick(event: MouseEvent): void {
    onNavigate?.();
    if (!navigateToScene) return;
    event.preventDefault();
    navigateToScene(scene);
  }

  return (
    <a href={`/learn#${scene}`} onClick={handleClick} className="self-start font-semibold text-accent hover:underline">
      {SCENES[scene].title} →
    </a>
  );
}
