// The labels of a stop in the console.
import { formatShortNumber, formatWeights } from '../../notation/notation.ts';
import type { WeightsText } from '../../perceptron/setup.ts';
import { QUESTION_FORMATS } from '../../questions/question-formats.ts';
import { QUESTION_TYPES } from '../../questions/registry.ts';
import { getActiveDemo, getSceneView } from '../../scenes/controls.ts';
import { SCENES } from '../../scenes/registry.ts';
import type { SceneField } from '../../scenes/scene-definition.ts';
import type { SceneState } from '../../scenes/scene-state.ts';
import { buildSceneState, type Stop } from './plan.ts';

/** Describes the activity at `stop`, and its location in the run or the demo. */
export function describeStop(stop: Stop): { activity: string; location: string } {
  const { scene, question, play } = stop;
  const activity = question ? QUESTION_FORMATS[question].label : `${SCENES[scene].title}${play ? ', playing' : ''}`;
  return { activity, location: describeLocation(stop) };
}

function describeLocation(stop: Stop): string {
  const { scene, setup, t, question } = stop;
  const sceneState = buildSceneState(stop);
  const { controlTarget, subtitle } = getSceneView(sceneState);
  const questionType = question && QUESTION_FORMATS[question].questionType;
  if (questionType && QUESTION_TYPES[questionType].subject === 'dataset') return setup.dataset.name;
  if (question || controlTarget === 'run') return `${setup.dataset.name}, t = ${t}`;

  const demo = getActiveDemo(sceneState);
  if (!demo) {
    const fields: readonly SceneField[] = SCENES[scene].fields;
    const weightsField = fields.find(({ type }) => type === 'weights');
    const weights = weightsField && (sceneState[weightsField.name as keyof SceneState] as WeightsText | null);
    return weights ? formatWeights(formatShortNumber, weights) : setup.dataset.name;
  }
  const positionText = stop.demo === 0 ? 'from the start' : `step ${stop.demo} of ${demo.lastPosition}`;
  return demo.positionTitles?.[stop.demo] ?? [subtitle, positionText].filter(Boolean).join(', ');
}
