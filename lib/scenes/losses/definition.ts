import type { SceneDefinition } from '../scene-definition.ts';

export const LOSSES_DEMO = {
  name: 'lossesRound',
  storedName: 'losses',
  lastPosition: 30,
  positionsPerEpoch: 1,
} as const;

export const LOSSES_SCENE = {
  storedName: 'losses',
  title: 'Loss functions',
  shortcutKey: '7',
  fields: [
    {
      name: 'showsLossCurves',
      storedName: 'loss-curves',
      type: 'boolean',
      defaultValue: false,
      isEditable: true,
      isSavedInPlan: true,
    },
  ],
  views: [
    {
      selector: { showsLossCurves: true },
      subtitle: 'The losses',
      // Each position adds one curve.
      controlTarget: {
        name: 'lossCurveIndex',
        storedName: 'loss-curve',
        lastPosition: 3,
        positionsPerEpoch: 1,
        positionTitles: ['Zero-one loss', 'Perceptron loss', 'Hinge loss', 'Logistic loss'],
        isEditable: true,
      },
      showsRoomDataset: false,
      isShownDuringVote: false,
    },
    {
      selector: { showsLossCurves: false },
      controlTarget: LOSSES_DEMO,
      showsRoomDataset: true,
      isShownDuringVote: false,
    },
  ],
} as const satisfies SceneDefinition;
