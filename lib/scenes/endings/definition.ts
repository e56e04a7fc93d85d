import type { SceneDefinition } from '../scene-definition.ts';

export const ENDINGS_DEMO = {
  name: 'endingsEpoch',
  storedName: 'endings',
  lastPosition: 20,
  positionsPerEpoch: 1,
} as const;

export const ENDINGS_SCENE = {
  storedName: 'endings',
  title: 'Three outcomes',
  shortcutKey: '4',
  fields: [
    {
      name: 'showsEndingsTable',
      storedName: 'endings-table',
      type: 'boolean',
      defaultValue: false,
      isEditable: true,
      isSavedInPlan: true,
    },
  ],
  views: [{ controlTarget: ENDINGS_DEMO, showsRoomDataset: false, isShownDuringVote: false }],
} as const satisfies SceneDefinition;
