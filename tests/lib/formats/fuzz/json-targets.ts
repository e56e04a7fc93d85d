// Fuzz targets for plan files and share links, which both contain setups as JSON.
import assert from 'node:assert/strict';
import { deflateRawSync } from 'node:zlib';
import { decodeShareFragment } from '#lib/formats/share-link.ts';
import { TIE_RULES } from '#lib/perceptron/perceptron.ts';
import type { PointText, Setup } from '#lib/perceptron/setup.ts';
import { describeStop } from '#lib/room/plan/stop-description.ts';
import { decodePlanText, parsePlanFile, serializePlanFile } from '#lib/formats/plan-file.ts';
import { planSchema } from '#lib/room/plan/plan-schema.ts';
import { SCENES } from '#lib/scenes/registry.ts';
import { QUESTION_FORMAT_NAMES } from '#lib/questions/question-formats.ts';
import { isRejection } from '#lib/rejection.ts';
import { startRun, advanceToStep } from '#lib/perceptron/run/run.ts';
import { createDeflateBomb } from '#tests/support/zip-builders.ts';
import { mutateBytes, mutateJsonField, injectEdgeCaseNumber, injectLongDecimals } from './mutations.ts';
import { type Rng, createArray } from './rng.ts';
import { assertUsableSetup, verifyRejection, type FuzzTarget } from './fuzz-target.ts';

function generateValidSetup(rng: Rng): Setup {
  const generateNumber = () => String((rng.nextInt(200) - 100) / 10);
  const points = createArray(1 + rng.nextInt(4), (): PointText => [
    generateNumber(),
    generateNumber(),
    rng.isOneIn(2) ? 1 : -1,
  ]);
  const optionalFields = {
    axes: ['Größe', 'b'] as const,
    classes: { positive: 'p', negative: 'n' },
    seed: 7,
  };
  return {
    dataset: { name: 'Test', points, ...(rng.isOneIn(2) && optionalFields) },
    options: {
      eta: '0.5',
      start: [generateNumber(), generateNumber(), '0'],
      bias: rng.isOneIn(2),
      tie: rng.pickElement(TIE_RULES),
      maxEpochs: 20,
    },
  };
}

function generateValidPlan(rng: Rng): object {
  const stops = createArray(1 + rng.nextInt(2), () => ({
    scene: rng.pickElement(Object.values(SCENES)).storedName,
    setup: generateValidSetup(rng),
    ...{
      t: rng.nextInt(20),
      demo: 0,
      seed: 1,
      narrowing: rng.isOneIn(2),
      beside: rng.isOneIn(2),
      play: null,
    },
    question: rng.pickElement([null, ...QUESTION_FORMAT_NAMES]),
    notes: 'Ask why.',
  }));
  return { format: 'perceptron-live-plan', version: 1, title: 'Test', stops };
}

const repeatListItem = (item: string, count: number) => `${item},`.repeat(count - 1) + item;

const buildSetupJson = (rng: Rng, pointsJson: string) =>
  `{"dataset":{"name":"Test","points":[${pointsJson}]},"options":${JSON.stringify(generateValidSetup(rng).options)}}`;

const PATHOLOGICAL_SETUP_GENERATORS: Record<string, (rng: Rng) => string> = {
  'deep-lists': (rng) => buildSetupJson(rng, '['.repeat(400_000) + ']'.repeat(400_000)),
  'deep-objects': (rng) => '{"dataset":'.repeat(rng.nextIntNear(150_000)),
  'long-number': (rng) => buildSetupJson(rng, `["1","1",${'1'.repeat(rng.nextIntNear(1_900_000))}]`),
  'long-coordinate': (rng) => buildSetupJson(rng, `["${'1'.repeat(rng.nextIntNear(1_900_000))}x","1",1]`),
  'long-point': (rng) => buildSetupJson(rng, `[${repeatListItem('1', rng.nextIntNear(900_000))}]`),
  'too-many-points': (rng) => buildSetupJson(rng, repeatListItem('0', rng.nextIntNear(900_000))),
  'max-points': (rng) => buildSetupJson(rng, repeatListItem('["9e39","-1e-40",1]', 10_000)),
};

function wrapSetupGenerators(wrapSetup: (setupJson: string) => string): FuzzTarget['largeGenerators'] {
  return Object.fromEntries(
    Object.entries(PATHOLOGICAL_SETUP_GENERATORS).map(([name, generateSetup]) => [
      name,
      (rng: Rng) => wrapSetup(generateSetup(rng)),
    ]),
  );
}

const buildPlanJson = (stopsJson: string) =>
  `{"format":"perceptron-live-plan","version":1,"title":"","stops":[${stopsJson}]}`;
const buildStopJson = (setupJson: string) => `{"scene":"run","setup":${setupJson}}`;

export const planTarget: FuzzTarget = {
  checkInput(input) {
    const parsedPlan = parsePlanFile(decodePlanText(input));
    if (isRejection(parsedPlan)) return verifyRejection(parsedPlan);
    assert.deepEqual(planSchema.parse(parsedPlan), parsedPlan);
    assert.equal(JSON.stringify(parsePlanFile(serializePlanFile(parsedPlan))), JSON.stringify(parsedPlan));
    for (const stop of parsedPlan.stops) {
      assertUsableSetup(stop.setup);
      advanceToStep(startRun(stop.setup), stop.t);
      describeStop(stop);
    }
    return 'accepted';
  },
  smallGenerators: {
    bytes: (rng) => rng.nextBytes(rng.nextInt(300)),
    mutated: (rng) => mutateBytes(rng, JSON.stringify(generateValidPlan(rng), null, rng.nextInt(3))),
    'mutated-field': (rng) => mutateJsonField(rng, generateValidPlan(rng)),
    'edge-case-number': (rng) => injectEdgeCaseNumber(rng, generateValidPlan(rng)),
    'long-decimals': (rng) => injectLongDecimals(rng, generateValidPlan(rng)),
  },
  largeGenerators: {
    ...wrapSetupGenerators((setupJson) => buildPlanJson(buildStopJson(setupJson))),
    'utf-32': (rng) => Buffer.from([...JSON.stringify(generateValidPlan(rng))].join('\0\0\0') + '\0\0\0', 'latin1'),
    'many-empty-stops': (rng) => buildPlanJson(repeatListItem('{}', rng.nextIntNear(1_000_000))),
    'every-point-invalid': (rng) =>
      buildPlanJson(repeatListItem(buildStopJson(buildSetupJson(rng, repeatListItem('[0,0,0]', 10_000))), 20)),
  },
};

const encodeLinkFragment = (compressedBytes: Uint8Array) =>
  `#setup=1.${Buffer.from(compressedBytes).toString('base64url')}`;
const buildLinkFragment = (json: string | Buffer) => encodeLinkFragment(deflateRawSync(json));

export const linkTarget: FuzzTarget = {
  checkInput(input) {
    const parsedSetup = decodeShareFragment(input.toString());
    if (isRejection(parsedSetup)) return verifyRejection(parsedSetup);
    assertUsableSetup(parsedSetup);
    return 'accepted';
  },
  smallGenerators: {
    bytes: (rng) => encodeLinkFragment(rng.nextBytes(rng.nextInt(300))),
    'mutated-link': (rng) => mutateBytes(rng, buildLinkFragment(JSON.stringify(generateValidSetup(rng)))),
    'mutated-json': (rng) => buildLinkFragment(mutateBytes(rng, JSON.stringify(generateValidSetup(rng)))),
    'mutated-field': (rng) => buildLinkFragment(mutateJsonField(rng, generateValidSetup(rng))),
    'edge-case-number': (rng) => buildLinkFragment(injectEdgeCaseNumber(rng, generateValidSetup(rng))),
    'long-decimals': (rng) => buildLinkFragment(injectLongDecimals(rng, generateValidSetup(rng))),
  },
  largeGenerators: {
    ...wrapSetupGenerators(buildLinkFragment),
    'deflate-bomb': (rng) => encodeLinkFragment(createDeflateBomb(rng.nextIntNear(6_000_000))),
    'long-version': (rng) => `#setup=${'9'.repeat(rng.nextIntNear(2_000_000))}`,
  },
};
