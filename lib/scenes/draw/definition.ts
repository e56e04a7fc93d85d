import type { SceneDefinition } from '../scene-definition.ts';

export const DRAW_SCENE = {
  storedName: 'draw',
  title: 'Draw a separating line',
  shortcutKey: '0',
  fields: [
    // The line that is being tried, in the form of `serializeDrawnLine`.
    {
      name: 'trialLine',
      storedName: 'trial-line',
      type: 'text',
      maxLength: 120,
      defaultValue: null,
      isEditable: true,
      isIndependent: true,
      resetsWithRun: true,
    },
  ],
  views: [{ controlTarget: null, showsRoomDataset: true, isShownDuringVote: false, questionFormat: 'separating-line' }],
} as const satisfies SceneDefinition;
