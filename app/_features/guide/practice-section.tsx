'use client';

import { type ComponentType, type ReactNode, useState } from 'react';
import { parsePracticeTopic, type PracticeTopic } from '#lib/diagnosis/practice-topic.ts';
import { useHydrated } from '#app/_browser/use-hydrated.ts';
import { Button } from '#app/_ui/button.tsx';
import { LazyComponent } from '#app/_ui/lazy-component.tsx';

const loadPracticePanel = async (): Promise<ComponentType<{ linkedTopic: PracticeTopic | null }>> =>
  (await import('./practice-panel.tsx')).PracticePanel;

/** Lazy-loads the practice panel when the reader clicks Start practice, or at once if the URL names a topic. */
export function PracticeSection(): ReactNode {
  const [isStarted, setStarted] = useState(false);
  const linkedTopic = useHydrated() ? parsePracticeTopic(location.search) : null;
  return (
    <div className="mx-auto mt-6 grid max-w-5xl px-3">
      {isStarted || linkedTopic ? (
        <LazyComponent
          load={loadPracticePanel}
          props={{ linkedTopic }}
          fallback={<p className="h-96 text-center text-muted">Loading…</p>}
        />
      ) : (
        <Button variant="primary" size="large" className="justify-self-center" onClick={() => setStarted(true)}>
          Start practice
        </Button>
      )}
    </div>
  );
}
