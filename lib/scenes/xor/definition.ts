import type { SceneDefinition } from '../scene-definition.ts';

/** Positions 1 to 4 are the steps of one epoch, and the last position shows why no line exists. */
export const XOR_PERCEPTRON_DEMO = {
  name: 'xorPerceptronStep',
  storedName: 'xor-perceptron',
  lastPosition: 5,
  positionsPerEpoch: 4,
} as const;

/** The values of `xorView`. They are stored. */
export const XOR_VIEWS = { perceptron: 0, hiddenUnits: 1, hiddenSpace: 2 } as const;

/** The training of the network, which two views share. */
export const XOR_DEMO = {
  name: 'xorStep',
  storedName: 'xor',
  lastPosition: 40,
  positionsPerStep: 4,
  positionsPerEpoch: 4,
  seedField: 'networkSeed',
} as const;

const DEMO_VIEW = { showsRoomDataset: false, isShownDuringVote: false } as const;

export const XOR_SCENE = {
  storedName: 'xor',
  title: 'XOR and hidden units',
  shortcutKey: '6',
  fields: [
    {
      name: 'networkSeed',
      storedName: 'seed',
      type: 'integer',
      min: 0,
      max: 2 ** 31 - 1,
      defaultValue: 1,
      isSavedInPlan: true,
    },
    // A stored position or stop that names no view refers to the network's training, so that view is the default.
    {
      name: 'xorView',
      storedName: 'xor-view',
      type: 'integer',
      min: XOR_VIEWS.perceptron,
      max: XOR_VIEWS.hiddenSpace,
      defaultValue: XOR_VIEWS.hiddenUnits,
      isEditable: true,
      isSavedInPlan: true,
    },
  ],
  views: [
    {
      ...DEMO_VIEW,
      selector: { xorView: XOR_VIEWS.perceptron },
      subtitle: 'One perceptron',
      controlTarget: XOR_PERCEPTRON_DEMO,
    },
    {
      ...DEMO_VIEW,
      selector: { xorView: XOR_VIEWS.hiddenUnits },
      subtitle: 'Two hidden units',
      controlTarget: XOR_DEMO,
    },
    {
      ...DEMO_VIEW,
      selector: { xorView: XOR_VIEWS.hiddenSpace },
      subtitle: 'New coordinates',
      controlTarget: XOR_DEMO,
    },
  ],
} as const satisfies SceneDefinition;
