import { RUN_VIEW, type SceneDefinition } from '../scene-definition.ts';

export const NEURON_SCENE = {
  storedName: 'neuron',
  title: 'The neuron',
  shortcutKey: '2',
  fields: [
    {
      name: 'showsPlot',
      storedName: 'beside',
      type: 'boolean',
      defaultValue: true,
      isEditable: true,
      isSavedInPlan: true,
    },
  ],
  views: [RUN_VIEW],
} as const satisfies SceneDefinition;
