import type { ReactNode } from 'react';
import { getDisplayedScene, isRoomDatasetDisplayed } from '#lib/scenes/controls.ts';
import { useLesson } from '../scenes/use-lesson.ts';
import { Card } from '#app/_ui/card.tsx';
import { SceneNavigationContext } from '../scenes/glossary/glossary-term.tsx';
import { QuestionScene } from '../questions/question-scene.tsx';
import { LazyScene } from '../scenes/lazy-scene.tsx';
import { useSceneState } from '../host/optimistic-state.ts';
import type { ConsoleProps } from '../host/host-props.ts';
import { describeLineType } from '#lib/notation/notation.ts';

/** Mirrors the projected scene, for an instructor who faces the class. Its controls change the stage. */
export function SceneCard({ host, slices }: ConsoleProps): ReactNode {
  const { setup, separable } = slices;
  const [sceneState, onChange] = useSceneState({ host, slices });
  const { question, sceneProps } = useLesson({ ...slices, sceneState });
  const scene = getDisplayedScene(sceneState, question, sceneProps.isQuestionPending);
  if (!scene) {
    return (
      <Card className="@container">
        {question && <QuestionScene question={question} answerCounts={slices.outcome?.answerCounts} />}
      </Card>
    );
  }
  return (
    <Card className="@container">
      <SceneNavigationContext value={(scene) => onChange({ scene })}>
        <LazyScene name={scene} {...sceneProps} onChange={onChange} />
      </SceneNavigationContext>
      {(scene !== sceneState.scene || isRoomDatasetDisplayed(sceneState)) && (
        <p className="text-sm text-muted">
          {separable ? 'A' : 'No'} {describeLineType(setup.options)} separates these points.
        </p>
      )}
    </Card>
  );
}
