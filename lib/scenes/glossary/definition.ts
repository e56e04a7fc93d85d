import type { SceneDefinition } from '../scene-definition.ts';

/** The position is an index of `TERM_IDS`. */
export const GLOSSARY_DEMO = {
  name: 'termIndex',
  storedName: 'term',
  lastPosition: 9,
  positionsPerEpoch: 1,
  positionTitles: [
    'Activation',
    'Decision boundary',
    'Update rule',
    'Epoch',
    'Linear separability',
    'Margin',
    'Convergence theorem',
    'The XOR problem',
    'Multi-layer perceptron',
    'Backpropagation',
  ],
  isEditable: true,
} as const;

export const GLOSSARY_SCENE = {
  storedName: 'glossary',
  title: 'Glossary',
  shortcutKey: '8',
  fields: [],
  views: [{ controlTarget: GLOSSARY_DEMO, showsRoomDataset: false, isShownDuringVote: true }],
} as const satisfies SceneDefinition;
