'use client';

import { type ComponentType, type ReactNode, useState } from 'react';
import { QUESTION_FORMATS, type QuestionFormatName } from '#lib/questions/question-formats.ts';
import { Button } from '#app/_ui/button.tsx';
import { LazyComponent } from '#app/_ui/lazy-component.tsx';

const loadExerciseSequence = async (): Promise<ComponentType<{ format: QuestionFormatName }>> =>
  (await import('./exercise-sequence.tsx')).ExerciseSequence;

/** A button that opens questions of one `format` in a section of the guide. Their answers are not stored. */
export function InlineQuestion({ format }: { format: QuestionFormatName }): ReactNode {
  const [isStarted, setStarted] = useState(false);
  const { label } = QUESTION_FORMATS[format];
  return (
    <div role="group" aria-label={`Question: ${label}`} className="mx-auto mt-6 grid max-w-5xl px-3 print:hidden">
      {isStarted ? (
        <LazyComponent
          load={loadExerciseSequence}
          props={{ format }}
          fallback={<p className="h-96 text-center text-muted">Loading…</p>}
        />
      ) : (
        <Button className="justify-self-center py-1 whitespace-normal!" onClick={() => setStarted(true)}>
          Check yourself: {label}
        </Button>
      )}
    </div>
  );
}
