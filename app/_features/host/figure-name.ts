import type { ProjectorSlices } from '#lib/room/core/slices.ts';
import { getDisplayedScene, isRoomDatasetDisplayed, isRunControlled } from '#lib/scenes/controls.ts';
import { SCENES } from '#lib/scenes/registry.ts';
import { isPending } from '#lib/questions/question.ts';

/** Lists the parts of a saved figure's file name: the scene, and the dataset and step if the scene shows them. */
export function listFigureNameParts({ sceneState, setup, run, question }: ProjectorSlices): string[] {
  if (getDisplayedScene(sceneState, question, isPending(question)) !== sceneState.scene)
    return ['question', (question?.whatIf ?? setup).dataset.name];
  return [
    SCENES[sceneState.scene].title,
    isRoomDatasetDisplayed(sceneState) ? setup.dataset.name : '',
    isRunControlled(sceneState) ? `step ${run.t}` : '',
  ];
}
