import { expect, test } from 'vitest';
import { getBuiltInPlan } from '#lib/room/plan/built-in-plans.ts';
import { describeStop } from '#lib/room/plan/stop-description.ts';
import { SCENE_VIEWS } from '#lib/scenes/scene-state.ts';
import { GLOSSARY_DEMO } from '#lib/scenes/glossary/definition.ts';
import { GLOSSARY } from '#lib/scenes/glossary/glossary.ts';

test('a demo with position titles has one for each position', () => {
  for (const { controlTarget } of SCENE_VIEWS) {
    if (!controlTarget || controlTarget === 'run') continue;
    const { positionTitles, lastPosition } = controlTarget;
    if (positionTitles) expect(positionTitles).toHaveLength(lastPosition + 1);
  }
});

test('the glossary’s position titles are its terms', () => {
  expect(GLOSSARY_DEMO.positionTitles).toEqual(Object.values(GLOSSARY).map(({ term }) => term));
});

test('describes a stop by its slide, its weights, its dataset or its step', () => {
  const labels = getBuiltInPlan(50).stops.map((stop) => Object.values(describeStop(stop)).join(': '));
  expect(labels).toEqual(
    expect.arrayContaining([
      'A real problem: A new flower',
      'Draw a separating line: Iris',
      'Explore w and b: w = (0.5, 1.5), b = 0',
      'Update or not?: Four points, t = 0',
      'The convergence theorem: The margin γ',
      'XOR and hidden units: One perceptron, step 5 of 5',
      'Glossary: Update rule',
    ]),
  );
});
