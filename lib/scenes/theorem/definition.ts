import { RUN_VIEW, type SceneDefinition } from '../scene-definition.ts';

/** The selectable gaps between the two classes, in hundredths. */
export const GAPS = [200, 140, 100, 60, 40, 20, 12, 8];

/** The slides of the proof, in order. A room stores an index into this list. */
export const PROOF_STEPS = ['statement', 'radius', 'margin', 'projection', 'norm', 'bounds', 'conclusion'] as const;

export const THEOREM_SCENE = {
  storedName: 'theorem',
  title: 'The convergence theorem',
  shortcutKey: '5',
  fields: [
    {
      name: 'showsGapDemo',
      storedName: 'narrowing',
      type: 'boolean',
      defaultValue: false,
      isEditable: true,
      isSavedInPlan: true,
    },
    {
      name: 'showsRunBound',
      storedName: 'run-bound',
      type: 'boolean',
      defaultValue: false,
      omittedStopValue: true,
      isEditable: true,
      isSavedInPlan: true,
    },
  ],
  views: [
    {
      selector: { showsGapDemo: false, showsRunBound: false },
      subtitle: 'The proof',
      controlTarget: {
        name: 'proofStepIndex',
        storedName: 'proof',
        lastPosition: PROOF_STEPS.length - 1,
        positionsPerEpoch: 1,
        positionTitles: [
          'The statement',
          'The radius R',
          'The margin γ',
          'The lower bound',
          'The upper bound',
          'Both bounds',
          'The bounds meet',
        ],
      },
      showsRoomDataset: true,
      firstExamplePosition: PROOF_STEPS.indexOf('radius'),
      disclosesRunOutcome: true,
      isShownDuringVote: false,
    },
    {
      ...RUN_VIEW,
      selector: { showsGapDemo: false, showsRunBound: true },
      requiresSeparableData: true,
      disclosesRunOutcome: true,
    },
    {
      selector: { showsGapDemo: true },
      subtitle: 'Narrowing the gap',
      controlTarget: {
        name: 'gapIndex',
        storedName: 'gap',
        lastPosition: GAPS.length - 1,
        positionsPerEpoch: 1,
        isEditable: true,
      },
      showsRoomDataset: false,
      isShownDuringVote: false,
    },
  ],
} as const satisfies SceneDefinition;
