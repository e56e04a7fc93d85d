import { MAX_POINTS } from '../../perceptron/limits.ts';
import type { SceneDefinition } from '../scene-definition.ts';

export const EXPLORE_SCENE = {
  storedName: 'explore',
  title: 'Explore w and b',
  shortcutKey: 'w',
  fields: [
    // Null selects initial weights that suit the dataset.
    {
      name: 'exploreWeights',
      storedName: 'explore-weights',
      type: 'weights',
      defaultValue: null,
      isEditable: true,
      isSavedInPlan: true,
      isIndependent: true,
      resetsWithRun: true,
    },
    {
      name: 'explorePointIndex',
      storedName: 'explore-point',
      type: 'integer',
      min: 0,
      max: MAX_POINTS - 1,
      defaultValue: 0,
      isEditable: true,
      isSavedInPlan: true,
      isIndependent: true,
      resetsWithRun: true,
    },
  ],
  views: [{ controlTarget: null, showsRoomDataset: true, isShownDuringVote: false, questionFormat: 'which-side' }],
} as const satisfies SceneDefinition;
