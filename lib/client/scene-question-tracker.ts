// Tracks whether the clicker still has to ask the question that goes with the displayed view.
import { getSceneView } from '../scenes/controls.ts';
import type { SceneView } from '../scenes/scene-definition.ts';
import type { SceneState } from '../scenes/scene-state.ts';
import type { ClickerAction } from './clicker.ts';

interface SceneQuestionTracker {
  /** Call after every update of the slices. */
  observeRoom(sceneState: SceneState, isResultDisplayed: boolean): void;
  observeAction(action: ClickerAction | null): void;
  getStatus(): 'due' | 'revealed' | null;
}

/**
 * The question is due once per visit to a view. It is not due in a view that the back key reached, so that the forward
 * key undoes an accidental press of the back key.
 */
export function createSceneQuestionTracker(): SceneQuestionTracker {
  let currentView: SceneView | null = null;
  let lastAction: ClickerAction | null = null;
  let status: 'due' | 'revealed' | null = null;
  return {
    observeRoom(sceneState, isResultDisplayed) {
      const view = getSceneView(sceneState);
      if (view !== currentView) {
        status = view.questionFormat && lastAction !== 'previous-scene' ? 'due' : null;
        currentView = view;
        lastAction = null;
      }
      if (view.questionFormat && isResultDisplayed) status = 'revealed';
      else if (status === 'revealed') status = null;
    },
    observeAction(action) {
      lastAction = action;
      // If the question is rejected or cancelled, the next press must leave the view instead of asking again.
      if (action === 'ask' && status === 'due') status = null;
    },
    getStatus: () => status,
  };
}
