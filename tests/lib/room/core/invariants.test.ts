import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { EMPTY_VOTE_STATE, reduceVoteState, computeRunningScore } from '#lib/client/vote-state.ts';
import { DEFAULT_OPTIONS } from '#lib/perceptron/setup.ts';
import { SCENE_NAMES } from '#lib/scenes/registry.ts';
import { getBuiltInPlan } from '#lib/room/plan/built-in-plans.ts';
import { QUESTION_FORMAT_NAMES } from '#lib/questions/question-formats.ts';
import { computeScore } from '#lib/questions/score.ts';
import { isRejection } from '#lib/rejection.ts';
import { applyEvent, getChangedSlices, getEventDefinition } from '#lib/room/core/events.ts';
import { replayEvents } from '#lib/room/core/replay.ts';
import { decodeDeltas, encodeDeltas } from '#lib/room/core/deltas.ts';
import { createEventsCodec } from '#lib/formats/event-codec.ts';
import { POINTS_CODEC } from '#lib/formats/setup-codec.ts';
import { cloneRoom } from '#lib/room/core/clone-room.ts';
import { buildAnswerSlice, buildPrivateSlices, type PrivateSliceName } from '#lib/room/core/private-slices.ts';
import { buildSlices, SLICE_NAMES_BY_VIEW } from '#lib/room/core/slices.ts';
import { decodeWireUpdate, encodeWireUpdate } from '#lib/protocol/wire.ts';
import { SLICE_CONTEXT, ASK_COMMAND, createTestRoom } from '#tests/support/room.ts';
import { splitEvent } from '#lib/room/core/command-definition.ts';

const commandsArbitrary = fc.array(
  fc.oneof(
    fc
      .constantFrom(
        'step',
        'epoch',
        'back',
        'reset',
        'play',
        'tick',
        'pause',
        'cancel',
        'score',
        'close',
        'reopen',
        'resume',
        'resample',
        'finish',
        'reseed-scene',
        'dismiss',
        'add-stop',
      )
      .map((type) => [{ type }, 'host'] as const),
    fc
      .constantFrom(ASK_COMMAND, ASK_COMMAND, { type: 'close' }, { type: 'reopen' }, { type: 'reveal' })
      .map((command) => [command, 'host'] as const),
    fc
      .constantFrom<object>(
        ...QUESTION_FORMAT_NAMES.map((format) => ({ type: 'ask', format })),
        ...['next', 'next', 'next', 'previous', '4.12', '4.22'].map((to) => ({ type: 'go-to-stop', to })),
        { type: 'move-stop', stop: '4.1', offset: 1 },
        { type: 'delete-stop', stop: '4.2' },
        { type: 'update-settings', change: { format: 'converge', isForCredit: true } },
        { type: 'reveal' },
      )
      .map((command) => [command, 'host'] as const),
    fc.tuple(fc.record({ type: fc.constant('vote'), seed: fc.nat(20) }), fc.constantFrom('first', 'second')),
    fc
      .constantFrom<object>(
        ...SCENE_NAMES.map((scene) => ({ type: 'update-scene', change: { scene } })),
        { type: 'update-scene', change: { showsGapDemo: true } },
        { type: 'remove', student: 2, includeLater: true },
        { type: 'restore', student: 2, includeRemovedTogether: true },
        { type: 'rename', student: 1, name: 'Renamed' },
        { type: 'lock', locked: true },
        { type: 'select-dataset', name: 'XOR' },
        { type: 'select-dataset', name: 'Separable' },
        { type: 'set-options', options: { ...DEFAULT_OPTIONS, maxEpochs: 2 } },
        { type: 'set-options', options: { ...DEFAULT_OPTIONS, bias: false } },
        { type: 'update-settings', change: { speed: 20, overlay: 'leaderboard', timerSeconds: 15 } },
      )
      .map((command) => [command, 'host'] as const),
  ),
  { maxLength: 80, size: 'max' },
);

const EVENTS_CODEC = createEventsCodec(POINTS_CODEC);

test('F11: live updates, a fresh snapshot and a replay of the stored log agree after any commands', async () => {
  await fc.assert(
    fc.property(commandsArbitrary, (commands) => {
      const { room, eventLog, sendCommand } = createTestRoom();
      sendCommand({ type: 'load-plan', plan: getBuiltInPlan(50) });
      let clientSlices = buildSlices(room, SLICE_NAMES_BY_VIEW.console, SLICE_CONTEXT);
      let serverBaseline = clientSlices;
      let voteState = reduceVoteState(EMPTY_VOTE_STATE, clientSlices, false);

      for (const [command, token] of commands) {
        const event = sendCommand(command, token);
        if (!event || isRejection(event)) continue;
        const update = buildSlices(room, getChangedSlices(event, room), SLICE_CONTEXT);
        const wireJson = JSON.stringify(encodeWireUpdate(encodeDeltas(serverBaseline, update)));
        serverBaseline = { ...serverBaseline, ...update };
        clientSlices = {
          ...clientSlices,
          ...decodeDeltas(clientSlices, decodeWireUpdate(JSON.parse(wireJson))),
        };
        voteState = reduceVoteState(voteState, { ...update, answer: buildAnswerSlice(room, 'first') }, true);

        expect(clientSlices).toEqual(buildSlices(room, SLICE_NAMES_BY_VIEW.console, SLICE_CONTEXT));
        expect(computeRunningScore(voteState)).toEqual(computeScore(room.questions, 1));
      }
      expect(replayEvents(EVENTS_CODEC.decode(JSON.parse(JSON.stringify(EVENTS_CODEC.encode(eventLog)))))).toEqual(
        room,
      );
    }),
  );
});

test('an event declares each private slice that it changes, unless a student client derives the change', async () => {
  await fc.assert(
    fc.property(commandsArbitrary, (commands) => {
      const { room, sendCommand } = createTestRoom(['first']);
      const tokens = ['first', 'second', 'device'];
      const readSlice = (token: string, name: PrivateSliceName) => buildPrivateSlices(room, token, [name]);
      const sliceKeys = tokens.flatMap((token) =>
        (['studentInfo', 'answer', 'pairing'] as const).map((name) => [token, name] as const),
      );

      function checkCommand(command: object, sender: string) {
        const previousSlices = sliceKeys.map(([token, name]) => readSlice(token, name));
        const event = sendCommand(command, sender);
        if (!event || isRejection(event)) return;
        const payloads = splitEvent(event);
        if (payloads.some(({ type }) => type === 'revealed')) return;
        for (const [index, [token, name]] of sliceKeys.entries()) {
          const isDeclared = payloads.some((payload) => {
            const { privateUpdate } = getEventDefinition(payload);
            return privateUpdate?.sliceNames.includes(name) && privateUpdate.listTokens(room, payload).includes(token);
          });
          // A client keeps its answer when the displayed question changes, and matches it by the question's ID.
          const isDerived =
            name === 'answer' &&
            !/^(voted|removed|restored)$/.test(event.type) &&
            payloads.every(({ type }) => type !== 'result-redisplayed');
          if (!isDeclared && !isDerived)
            expect(readSlice(token, name), `${event.type} ${name}`).toEqual(previousSlices[index]);
        }
      }

      checkCommand({ type: 'update-settings', change: { isForCredit: true } }, 'host');
      checkCommand({ type: 'join', name: 'Second' }, 'second');
      checkCommand({ type: 'identify', studentId: 'A1' }, 'second');
      checkCommand({ type: 'request-pairing' }, 'device');
      checkCommand({ type: 'load-plan', plan: getBuiltInPlan(15) }, 'host');
      for (const [command, token] of commands) checkCommand(command, token);
      checkCommand({ type: 'adjust', adjustment: { type: 'set-id', student: 1, studentId: 'B2' } }, 'host');
      checkCommand({ type: 'adjust', adjustment: { type: 'drop', question: room.questions[0]?.id ?? 0 } }, 'host');
      for (const { id } of room.adjustments) checkCommand({ type: 'undo-adjustment', adjustmentId: id }, 'host');
    }),
  );
});

test('applies the remaining events to a clone without mutating the original room', async () => {
  await fc.assert(
    fc.property(commandsArbitrary, fc.nat(), (commands, splitIndex) => {
      const { room, eventLog, sendCommand } = createTestRoom();
      sendCommand({ type: 'load-plan', plan: getBuiltInPlan(50) });
      for (const [command, token] of commands) sendCommand(command, token);
      sendCommand({ type: 'request-pairing' }, 'paired-device');
      sendCommand({ type: 'pair', code: room.pairings.get('paired-device') });
      sendCommand({ type: 'request-pairing' }, 'pending-device');

      const logPrefix = eventLog.slice(0, 1 + (splitIndex % eventLog.length));
      const originalRoom = replayEvents(logPrefix);
      const clonedRoom = cloneRoom(originalRoom);
      for (const event of eventLog.slice(logPrefix.length)) applyEvent(clonedRoom, event);
      expect(clonedRoom).toEqual(room);
      expect(originalRoom).toEqual(replayEvents(logPrefix));
    }),
  );
});

test('F9: after any sequence of commands, each rejection has a message and the run can continue', async () => {
  await fc.assert(
    fc.property(commandsArbitrary, (commands) => {
      const { room, sendCommand } = createTestRoom();
      sendCommand({ type: 'load-plan', plan: getBuiltInPlan(50) });
      for (const [command, token] of commands) {
        const decision = sendCommand(command, token);
        if (isRejection(decision)) expect(decision.message).toMatch(/^“?[A-Z].+\.$/);
      }
      sendCommand({ type: 'update-scene', change: { scene: 'run' } });
      for (const type of ['cancel', 'reset', 'step']) sendCommand({ type });
      expect(room.run.position.t).toBe(1);
    }),
  );
});
