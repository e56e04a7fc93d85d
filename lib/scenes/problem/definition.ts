import type { SceneDefinition } from '../scene-definition.ts';

const PROBLEM_DEMO = {
  name: 'problemStep',
  storedName: 'problem',
  lastPosition: 5,
  positionsPerEpoch: 1,
  positionTitles: ['An iris', 'One flower as a point', '100 flowers', 'A new flower', 'A classifier', 'Finding a line'],
} as const;

export const PROBLEM_SCENE = {
  storedName: 'problem',
  title: 'A real problem',
  shortcutKey: '9',
  fields: [],
  views: [{ controlTarget: PROBLEM_DEMO, showsRoomDataset: false, isShownDuringVote: false }],
} as const satisfies SceneDefinition;
