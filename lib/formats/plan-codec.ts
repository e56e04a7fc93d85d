// The stored form of a plan, in events and plan files. Format 2 only adds optional fields to it.
import type { Setup } from '../perceptron/setup.ts';
import type { Plan, Stop } from '../room/plan/plan.ts';
import {
  addDefault,
  allowNull,
  type Codec,
  createArrayCodec,
  createEnumCodec,
  createObjectCodec,
  type Fields,
  NUMBER,
  STRING,
} from '../codec.ts';
import { addOmittedStopValues, STOP_SCENE_CODECS } from './scene-codec.ts';
import { QUESTION_FORMAT_CODEC } from './question-codec.ts';

export const SPEED_CODEC = createEnumCodec(0.5, 1, 2, 5, 20, 50);

/** A plan file that is written by hand may omit the fields that have defaults. */
export function createStopFields(setupCodec: Codec<Setup>): Fields<Stop> {
  return {
    ...STOP_SCENE_CODECS,
    setup: ['setup', setupCodec],
    t: ['t', addDefault(NUMBER, 0)],
    demo: ['demo', addDefault(NUMBER, 0)],
    question: ['question', addDefault(allowNull(QUESTION_FORMAT_CODEC), null)],
    play: ['play', addDefault(allowNull(SPEED_CODEC), null)],
    notes: ['notes', addDefault(STRING, '')],
  };
}

export function createStopCodec(setupCodec: Codec<Setup>): Codec<Stop> {
  return addOmittedStopValues(createObjectCodec<Stop>(createStopFields(setupCodec)));
}

export function createPlanCodec(setupCodec: Codec<Setup>): Codec<Plan> {
  const stopCodec = createStopCodec(setupCodec);
  return createObjectCodec<Plan>({ title: ['title', STRING], stops: ['stops', createArrayCodec(stopCodec)] });
}
