import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  evaluateNetwork,
  runBackpropagationPass,
  type Network,
  getTrainingStatus,
  trainNetwork,
} from '#lib/perceptron/network.ts';
import { INITIAL_SCENE_STATE } from '#lib/scenes/scene-state.ts';
import { XOR_SETUP, trainXorNetwork } from '#lib/scenes/xor/xor-training.ts';

const { points } = XOR_SETUP.dataset;
const flattenParameters = ({ hidden, output }: Network) => [...hidden, output].flatMap(({ w, b }) => [...w, b]);

function buildNetwork(parameters: number[]): Network {
  const buildUnit = (offset: number) => ({
    w: [parameters[offset]!, parameters[offset + 1]!] as const,
    b: parameters[offset + 2]!,
  });
  return { hidden: [buildUnit(0), buildUnit(3)], output: buildUnit(6) };
}

test('a pass moves each weight along the negative gradient given by finite differences', async () => {
  await fc.assert(
    fc.property(fc.nat(), fc.nat(100), (seed, passCount) => {
      const parametersBefore = flattenParameters(trainNetwork(seed, points, passCount).at(-1)!.network);
      const parametersAfter = flattenParameters(runBackpropagationPass(buildNetwork(parametersBefore), points));
      for (const [index, value] of parametersBefore.entries()) {
        const computeShiftedLoss = (shift: number) =>
          evaluateNetwork(buildNetwork(parametersBefore.with(index, value + shift)), points).loss;
        expect(parametersAfter[index]! - value).toBeCloseTo(
          (-0.1 * (computeShiftedLoss(1e-6) - computeShiftedLoss(-1e-6))) / 2e-6,
          7,
        );
      }
    }),
  );
});

test('the default seed starts with misclassified points and ends solved, and is never reported as stalled', () => {
  const history = trainXorNetwork(INITIAL_SCENE_STATE.networkSeed);
  expect(history[0]!.correctCount).toBeLessThan(4);
  expect(history.at(-1)!.correctCount).toBe(4);
  expect(new Set(history.map((_, pass) => getTrainingStatus(history.slice(0, pass + 1))))).toEqual(
    new Set(['learning', 'solved']),
  );
});

test('other seeds solve or stall, and "solved" always means that all four points are correct', () => {
  const histories = Array.from({ length: 60 }, (_, seed) => trainXorNetwork(seed));
  const listFinalSnapshots = (status: string) =>
    histories.filter((history) => getTrainingStatus(history) === status).map((history) => history.at(-1)!);
  expect(listFinalSnapshots('solved').length).toBeGreaterThan(30);
  expect(listFinalSnapshots('solved').filter(({ correctCount }) => correctCount < 4)).toEqual([]);
  expect(listFinalSnapshots('stalled').length).toBeGreaterThan(0);
});

test('a stored seed gives bit-identical weights, so that a room renders the same in any browser and version', () => {
  expect(flattenParameters(trainXorNetwork(1)[300]!.network)).toMatchInlineSnapshot(`
    [
      1.9129301958218052,
      -1.9317927637791272,
      1.0661170612602469,
      -1.4405751917653038,
      1.454626778965937,
      0.6666752023151545,
      -1.796972845008499,
      -1.8635087229477878,
      1.5565548031098886,
    ]
  `);
});
