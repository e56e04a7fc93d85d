import type { Setup } from '#lib/perceptron/setup.ts';
import type { SceneChange, SceneState } from '#lib/scenes/scene-state.ts';
import type { RunSnapshot, RunProgress } from '#lib/perceptron/run/run-snapshot.ts';

/**
 * The only inputs of a scene. Its layout depends on its container's width: from 48 rem (`@3xl`) it fills the
 * container's height, and below that it stacks vertically at its natural height.
 */
export interface SceneProps {
  setup: Setup;
  run: RunProgress;
  /** The displayed state of the run, which lags behind `run` while an epoch is animated. */
  runSnapshot: RunSnapshot;
  sceneState: SceneState;
  /** While true, a scene must display nothing that leaks the answer. */
  isQuestionPending: boolean;
  /** Undefined on a read-only screen. */
  onChange?: (change: SceneChange) => void;
  /** Discards a student's own changes. It is defined only on a student's page, while there are any. */
  onFollowHost?: () => void;
}
