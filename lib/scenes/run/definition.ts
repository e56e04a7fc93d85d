import { RUN_VIEW, type SceneDefinition } from '../scene-definition.ts';

export const RUN_SCENE = {
  storedName: 'run',
  title: 'The run',
  shortcutKey: '1',
  fields: [
    { name: 'showsRunHistory', storedName: 'run-history', type: 'boolean', defaultValue: false, isEditable: true },
  ],
  views: [RUN_VIEW],
} as const satisfies SceneDefinition;
