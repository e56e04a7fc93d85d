import { getProblem } from '../../perceptron/problem.ts';
import { computeProgress } from '../../perceptron/run/progress.ts';
import { getSeparability } from '../../perceptron/separability.ts';
import type { Setup } from '../../perceptron/setup.ts';
import type { SliceDefinitions } from '../core/slice-definition.ts';
import { getPendingQuestion, isPlaying, type Room } from '../core/state.ts';
import { isDatasetNameConcealed } from '../voting/question-slices.ts';

export const RUN_SLICES = {
  setup: { audience: 'class', build: buildSetupSlice },
  run: { audience: 'class', build: ({ run }) => computeProgress(run) },
  sceneState: { audience: 'class', build: ({ sceneState }) => sceneState },
  controls: {
    audience: 'projector',
    build: (room) => ({
      revision: room.revision,
      playing: isPlaying(room),
      hasStarted: room.hasStarted,
      customDatasetName: room.customDataset?.name ?? null,
    }),
  },
  separable: { audience: 'console', build: ({ run }) => getSeparability(getProblem(run.setup)).separable },
} satisfies SliceDefinitions;

export function buildSetupSlice(room: Room): Setup {
  const { setup } = room.run;
  if (!isDatasetNameConcealed(getPendingQuestion(room))) return setup;
  return { dataset: { name: 'Mystery data', points: setup.dataset.points }, options: setup.options };
}
