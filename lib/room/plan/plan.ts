// A lesson plan: the sequence of stops that a clicker navigates.
import type { Setup } from '../../perceptron/setup.ts';
import { MAX_MESSAGE_BYTES } from '../../message-limit.ts';
import type { QuestionFormatName } from '../../questions/question-formats.ts';
import { type Rejection, createRejection } from '../../rejection.ts';
import type { Speed } from '../../perceptron/run/play-speed.ts';
import { getActiveDemo } from '../../scenes/controls.ts';
import {
  INITIAL_SCENE_STATE,
  pickStopSceneState,
  type SceneState,
  type StopSceneState,
} from '../../scenes/scene-state.ts';

export const MAX_STOPS = 100;
export const MAX_NOTES_LENGTH = 2000;
export const MAX_TITLE_LENGTH = 100;

export interface Stop extends StopSceneState {
  /** Includes the points, so that a plan does not depend on how samples are generated. */
  setup: Setup;
  /** `t` is the run's step. `demo` is the scene's own position, if the scene is a demo. */
  t: number;
  demo: number;
  /**
   * On arrival the room asks `question`, or else starts Play at the speed `play`. If both are null, it does neither.
   */
  question: QuestionFormatName | null;
  play: Speed | null;
  notes: string;
}

export interface Plan {
  title: string;
  stops: Stop[];
}

export const EMPTY_PLAN: Plan = { title: '', stops: [] };

/** Rejects a `plan` that does not fit in one socket message, since it could be saved but never loaded. */
export function checkPlanSize(plan: Plan): Rejection | null {
  if (new TextEncoder().encode(JSON.stringify(plan)).length < 0.99 * MAX_MESSAGE_BYTES) return null;
  return createRejection(
    'bad-file',
    `A plan can hold ${MAX_MESSAGE_BYTES / 1e6} MB of points and notes. Split it in two.`,
  );
}

export function createStopFromState(setup: Setup, t: number, sceneState: SceneState): Stop {
  const demo = getActiveDemo(sceneState);
  return {
    ...pickStopSceneState(sceneState),
    setup,
    t,
    demo: demo ? sceneState[demo.name] : 0,
    question: null,
    play: null,
    notes: '',
  };
}

export function buildSceneState(stop: Stop): SceneState {
  const sceneState = { ...INITIAL_SCENE_STATE, ...pickStopSceneState(stop) };
  const demo = getActiveDemo(sceneState);
  return demo ? { ...sceneState, [demo.name]: stop.demo } : sceneState;
}
