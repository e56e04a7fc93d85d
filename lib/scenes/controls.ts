// What a scene state displays, and what the run controls and the clicker do to it.
import { getProblem } from '../perceptron/problem.ts';
import { isProgressFinal, type RunProgress } from '../perceptron/run/run-snapshot.ts';
import { getSeparability } from '../perceptron/separability.ts';
import type { Setup } from '../perceptron/setup.ts';
import { needsDedicatedScene, type QuestionPrompt } from '../questions/registry.ts';
import { DEFAULT_SCENE, type SceneName } from './registry.ts';
import type { Demo } from './scene-definition.ts';
import { type IntegerFieldName, SCENE_VIEWS, type SceneChange, type SceneState } from './scene-state.ts';

export type RegisteredDemo = Demo<IntegerFieldName>;

export function getSceneView(sceneState: SceneState): (typeof SCENE_VIEWS)[number] {
  const view = SCENE_VIEWS.find(
    ({ scene, selector = {} }) =>
      scene === sceneState.scene &&
      Object.entries(selector).every(([name, value]) => sceneState[name as keyof SceneState] === value),
  );
  if (!view) throw new RangeError(`No view's selector matches the scene state ${JSON.stringify(sceneState)}.`);
  return view;
}

/** Whether Step, Epoch, Back, Reset and Play act on the room's run. */
export function isRunControlled(sceneState: SceneState): boolean {
  return getSceneView(sceneState).controlTarget === 'run';
}

export function getActiveDemo(sceneState: SceneState): RegisteredDemo | null {
  const { controlTarget } = getSceneView(sceneState);
  return controlTarget === 'run' ? null : controlTarget;
}

/** Whether a caption outside the scene, such as the stage's header, may name the room's dataset. */
export function isRoomDatasetDisplayed(sceneState: SceneState): boolean {
  const { showsRoomDataset, firstExamplePosition = Infinity } = getSceneView(sceneState);
  const demo = getActiveDemo(sceneState);
  return showsRoomDataset && (!demo || sceneState[demo.name] < firstExamplePosition);
}

/** Returns null if `question` is drawn without a scene. */
export function getDisplayedScene(
  sceneState: SceneState,
  question: QuestionPrompt | null,
  isQuestionPending: boolean,
): SceneName | null {
  if (question && needsDedicatedScene(question)) return null;
  return isQuestionPending && !getSceneView(sceneState).isShownDuringVote ? DEFAULT_SCENE : sceneState.scene;
}

export function findAdjacentScene(sceneState: SceneState, direction: 1 | -1): SceneChange | null {
  const view = SCENE_VIEWS[SCENE_VIEWS.indexOf(getSceneView(sceneState)) + direction];
  return view ? { scene: view.scene, ...view.selector } : null;
}

/** Returns whether the control target is at its first position, and at its last. Both are true if there is none. */
export function getSceneBounds({
  sceneState,
  setup,
  run,
}: {
  sceneState: SceneState;
  setup: Setup;
  run: RunProgress;
}): {
  isAtStart: boolean;
  isAtEnd: boolean;
} {
  const { controlTarget, requiresSeparableData } = getSceneView(sceneState);
  if (!controlTarget || (requiresSeparableData && !getSeparability(getProblem(setup)).separable))
    return { isAtStart: true, isAtEnd: true };
  if (controlTarget === 'run') return { isAtStart: run.t === 0, isAtEnd: isProgressFinal(setup, run) };
  const position = sceneState[controlTarget.name];
  return { isAtStart: position === 0, isAtEnd: position >= controlTarget.lastPosition };
}
