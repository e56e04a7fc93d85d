import { type ReactNode, useState } from 'react';
import { type Exercise, generateExercise, INITIAL_PRACTICE_STATE } from '#lib/diagnosis/practice.ts';
import type { QuestionFormatName } from '#lib/questions/question-formats.ts';
import { generateRandomInt } from '#app/_browser/random.ts';
import { PracticeExercise } from './practice-exercise.tsx';

/** An unlimited sequence of questions of `format`, one at a time. */
export function ExerciseSequence({ format }: { format: QuestionFormatName }): ReactNode {
  const createExercise = (): Exercise => generateExercise(INITIAL_PRACTICE_STATE, generateRandomInt, format);
  const [{ exercise, index }, setCurrent] = useState(() => ({ exercise: createExercise(), index: 0 }));
  const [answeredCount, setAnsweredCount] = useState(0);
  return (
    <div className="grid grid-cols-1 gap-x-6 gap-y-2 md:grid-cols-[1fr_24rem]">
      <PracticeExercise
        key={index}
        exercise={exercise}
        answeredCount={answeredCount}
        onSubmit={() => setAnsweredCount(index + 1)}
        onNext={() => setCurrent({ exercise: createExercise(), index: index + 1 })}
      />
    </div>
  );
}
