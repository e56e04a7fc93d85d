import { RUN_VIEW, type SceneDefinition } from '../scene-definition.ts';

export const CERTIFICATE_SCENE = {
  storedName: 'certificate',
  title: 'The run as a table',
  shortcutKey: '3',
  fields: [
    // Row `t` is selected while the run is at step `runStep`.
    {
      name: 'selectedRow',
      storedName: 'row',
      type: 'indices',
      storedKeys: { t: 't', runStep: 'at' },
      defaultValue: null,
      isEditable: true,
      resetsWithRun: true,
    },
    {
      name: 'showsOnlyUpdates',
      storedName: 'only-updates',
      type: 'boolean',
      defaultValue: false,
      isEditable: true,
      isSavedInPlan: true,
    },
  ],
  views: [RUN_VIEW],
} as const satisfies SceneDefinition;
