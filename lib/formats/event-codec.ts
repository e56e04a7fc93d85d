// The stored form of every event. Format 2 only adds event types and optional fields to format 1, so one codec reads both.
import type { GradeChange } from '../grading/adjustments.ts';
import type { Dataset } from '../perceptron/setup.ts';
import type { Stop } from '../room/plan/plan.ts';
import type { Settings } from '../room/lifecycle/settings.ts';
import type { EventPayload, RoomEvent } from '../room/core/events.ts';
import type { RunMove, RunPosition } from '../perceptron/run/run.ts';
import {
  allowMissing,
  allowNull,
  BOOLEAN,
  type Codec,
  createArrayCodec,
  createEnumCodec,
  createObjectCodec,
  createPartialCodec,
  createUnionCodec,
  type Fields,
  NUMBER,
  STRING,
  type Variants,
} from '../codec.ts';
import { createPlanCodec, createStopCodec, createStopFields, SPEED_CODEC } from './plan-codec.ts';
import { QUESTION_CODEC, QUESTION_FORMAT_CODEC } from './question-codec.ts';
import { SCENE_CHANGE_CODEC } from './scene-codec.ts';
import { createSetupCodec, WEIGHTS_CODEC } from './setup-codec.ts';

/** Stored with every commit. Increment it on the first change to a stored form after a release. */
export const EVENT_FORMAT = 2;

const FLAG_CODEC = allowMissing(createEnumCodec(true));
const DUE_AT_FIELD = ['dueAt', allowNull(NUMBER)] as const;
const AUTHOR_FIELD = ['author', NUMBER] as const;
const STUDENT_FIELD = ['student', NUMBER] as const;
const QUESTION_FIELD = ['question', NUMBER] as const;
const ASSIGNED_ID_FIELD = ['studentId', allowNull(STRING)] as const;
const STUDENT_NUMBERS_FIELD = ['students', createArrayCodec(NUMBER)] as const;

const CYCLE_CODEC = createObjectCodec<NonNullable<RunPosition['cycle']>>({
  from: ['from', NUMBER],
  to: ['to', NUMBER],
});

const POSITION_CODEC = createObjectCodec<RunPosition>({
  t: ['t', NUMBER],
  weights: ['weights', WEIGHTS_CODEC],
  checkpointWeights: ['trail', WEIGHTS_CODEC],
  mistakes: ['mistakes', NUMBER],
  epochMistakes: ['epochMistakes', NUMBER],
  cycle: ['repeat', allowMissing(CYCLE_CODEC)],
});

const MOVE_CODEC = createUnionCodec<RunMove>({
  advance: ['advance', { to: ['to', POSITION_CODEC] }],
  back: ['back', {}],
  reset: ['reset', {}],
});

const GRADE_CHANGE_CODEC = createUnionCodec<GradeChange>({
  'set-id': ['set-id', { student: STUDENT_FIELD, studentId: ASSIGNED_ID_FIELD }],
  merge: ['merge', { students: STUDENT_NUMBERS_FIELD, studentId: ASSIGNED_ID_FIELD }],
  split: ['split', { student: STUDENT_FIELD, studentId: ASSIGNED_ID_FIELD }],
  excuse: ['excuse', { studentId: ['studentId', STRING], student: ['student', allowMissing(NUMBER)] }],
  drop: ['drop', { question: QUESTION_FIELD }],
  restore: ['restore', { question: QUESTION_FIELD }],
  'set-lecture': ['set-lecture', { lectureKey: ['lectureKey', allowNull(STRING)] }],
});

const SETTINGS_FIELDS: Fields<Settings> = {
  speed: ['speed', SPEED_CODEC],
  askFirst: ['askFirst', BOOLEAN],
  overlay: ['curtain', createEnumCodec('none', 'blank', 'qr', 'leaderboard')],
  timerSeconds: ['timer', allowNull(createEnumCodec(15, 30, 60, 120))],
  address: ['address', allowNull(STRING)],
  format: ['format', QUESTION_FORMAT_CODEC],
  followPlan: ['followPlan', BOOLEAN],
  isForCredit: ['credit', BOOLEAN],
  threshold: ['threshold', NUMBER],
};

function createEventVariants(pointsCodec?: Codec<Dataset['points']>): Variants<EventPayload> {
  const setupCodec = createSetupCodec(pointsCodec);
  const planCodec = createPlanCodec(setupCodec);
  const stopFields = createStopFields(setupCodec);
  const nestedCodec: Codec<EventPayload> = {
    decode: (stored) => payloadCodec.decode(stored),
    encode: (payload) => payloadCodec.encode(payload),
  };

  const variants: Variants<EventPayload> = {
    opened: [
      'opened',
      {
        host: ['host', STRING],
        origin: ['origin', allowNull(STRING)],
        setup: ['setup', setupCodec],
        settings: ['settings', createObjectCodec<Settings>(SETTINGS_FIELDS)],
        plan: ['plan', planCodec],
        simulatedCount: ['simulated', NUMBER],
      },
    ],
    composite: ['together', { payloads: ['facts', createArrayCodec(nestedCodec)] }],
    'settings-changed': ['settings-changed', { change: ['change', createPartialCodec<Settings>(SETTINGS_FIELDS)] }],
    ended: ['ended', {}],

    'run-started': ['run-started', { setup: ['setup', setupCodec], isCustom: ['isOwn', FLAG_CODEC] }],
    'epoch-limit-changed': ['limit-changed', { maxEpochs: ['maxEpochs', NUMBER] }],
    moved: ['moved', { move: ['move', MOVE_CODEC] }],
    'play-started': ['play-started', { dueAt: ['dueAt', NUMBER] }],
    ticked: ['ticked', { to: ['to', POSITION_CODEC], dueAt: DUE_AT_FIELD }],
    paused: ['paused', {}],
    'scene-updated': ['lesson-changed', { change: ['change', SCENE_CHANGE_CODEC] }],
    'demo-moved': ['demo-moved', { change: ['change', SCENE_CHANGE_CODEC] }],
    'demo-ticked': ['demo-ticked', { change: ['change', SCENE_CHANGE_CODEC], dueAt: DUE_AT_FIELD }],

    'plan-loaded': ['plan-loaded', { plan: ['plan', planCodec] }],
    'plan-renamed': ['plan-named', { title: ['title', STRING] }],
    // `at` is also the stored name of an event's timestamp, so this payload is valid only inside a composite event.
    'stop-entered': ['arrived', { stopIndex: ['at', NUMBER], isJump: ['isJump', BOOLEAN] }],
    'stop-added': ['stop-added', { stop: ['stop', createStopCodec(setupCodec)] }],
    'stop-deleted': ['stop-deleted', { index: ['index', NUMBER] }],
    'stop-restored': ['stop-restored', { stopId: ['stopId', STRING] }],
    'stop-moved': ['stop-moved', { index: ['index', NUMBER], to: ['to', NUMBER] }],
    'stop-edited': [
      'stop-edited',
      { index: ['index', NUMBER], change: ['change', createPartialCodec<Stop>(stopFields)] },
    ],

    asked: [
      'asked',
      {
        question: ['question', QUESTION_CODEC],
        scored: ['scored', BOOLEAN],
        dueAt: DUE_AT_FIELD,
        stop: ['stop', allowMissing(STRING)],
      },
    ],
    'result-redisplayed': ['recalled', { question: QUESTION_FIELD }],
    closed: ['closed', {}],
    reopened: ['reopened', { dueAt: DUE_AT_FIELD }],
    extended: ['extended', { dueAt: DUE_AT_FIELD }],
    revealed: [
      'revealed',
      { to: ['to', allowNull(POSITION_CODEC)], scene: ['scene', allowMissing(createEnumCodec('run'))] },
    ],
    scored: ['scored', {}],
    cancelled: ['cancelled', {}],
    dismissed: ['dismissed', {}],
    voted: [
      'voted',
      {
        student: STUDENT_FIELD,
        roundId: ['opening', NUMBER],
        choice: ['choice', STRING],
        count: ['count', NUMBER],
        isCorrect: ['right', allowMissing(BOOLEAN)],
      },
    ],

    joined: [
      'joined',
      {
        token: ['token', STRING],
        name: ['name', STRING],
        alias: ['alias', allowMissing(STRING)],
        studentId: ['studentId', allowMissing(STRING)],
      },
    ],
    identified: ['identified', { token: ['token', STRING], studentId: ['studentId', STRING] }],
    renamed: ['renamed', { student: STUDENT_FIELD, name: ['name', STRING] }],
    removed: ['removed', { students: STUDENT_NUMBERS_FIELD }],
    restored: ['restored', { students: STUDENT_NUMBERS_FIELD }],
    locked: ['locked', { locked: ['locked', BOOLEAN] }],
    'pairing-requested': ['pairing-requested', { device: ['device', STRING], code: ['code', STRING] }],
    paired: ['paired', { device: ['device', STRING], byOperator: ['byOperator', FLAG_CODEC] }],
    revoked: ['revoked', { device: ['device', STRING] }],

    adjusted: ['adjusted', { author: AUTHOR_FIELD, change: ['change', GRADE_CHANGE_CODEC] }],
    'adjustment-undone': ['adjustment-undone', { author: AUTHOR_FIELD, adjustment: ['adjustment', NUMBER] }],
  };
  const payloadCodec = createUnionCodec<EventPayload>(variants);
  return variants;
}

const EVENT_VARIANTS = createEventVariants();

/** Unlike the in-memory `type`, its stored spelling never changes, so it can label a metric. */
export function getStoredEventType(type: EventPayload['type']): string {
  return EVENT_VARIANTS[type][0];
}

/** Returns the codec for the events of one commit. `pointsCodec` stores the points of each dataset in them. */
export function createEventsCodec(pointsCodec: Codec<Dataset['points']>): Codec<RoomEvent[]> {
  return createArrayCodec(
    createUnionCodec<EventPayload, Omit<RoomEvent, keyof EventPayload>>(createEventVariants(pointsCodec), {
      id: ['id', STRING],
      timestamp: ['at', NUMBER],
    }),
  );
}
