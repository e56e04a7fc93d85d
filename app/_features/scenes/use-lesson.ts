import { useMemo } from 'react';
import { buildDisplayedQuestion, type RoomQuestion } from '#lib/client/displayed-question.ts';
import { isPending } from '#lib/questions/question.ts';
import type { ClassSlices } from '#lib/room/core/slices.ts';
import type { SceneProps } from './scene-props.ts';
import { useRunSnapshot } from '../room/use-run-snapshot.ts';

/** Derives the question that a page displays, and the props of its scene. */
export function useLesson(slices: ClassSlices): { question: RoomQuestion | null; sceneProps: SceneProps } {
  const { setup, run, sceneState, question } = slices;
  const runSnapshot = useRunSnapshot(slices);
  return {
    question: useMemo(
      () => question && buildDisplayedQuestion(question, setup, runSnapshot),
      [question, setup, runSnapshot],
    ),
    sceneProps: { setup, run, runSnapshot, sceneState, isQuestionPending: isPending(question) },
  };
}
