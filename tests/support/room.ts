import { createRandomBelow } from '#lib/perceptron/random.ts';
import { simulateAnswer } from '#lib/diagnosis/simulated-student.ts';
import { isRejection } from '#lib/rejection.ts';
import { applyEvent, type RoomEvent } from '#lib/room/core/events.ts';
import { replayEvents } from '#lib/room/core/replay.ts';
import type { Command } from '#lib/room/core/commands.ts';
import { decideCommand } from '#lib/room/core/decide-command.ts';
import { createOpenedEvent, type RoomOptions } from '#lib/room/lifecycle/opened-event.ts';

export const SLICE_CONTEXT = { addresses: [], remoteStudentCount: 0, now: 0, storageError: null };
export const ASK_COMMAND = { type: 'ask' };

const ERROR_PRONE_PROFILE = { studentRule: 'correct', errorRate: 0.5 } as const;

/**
 * Creates an in-memory room that `studentTokens` have joined. `sendCommand` fills in the fields that a client would,
 * and returns the event, the rejection or null. A vote with a `seed` gets a simulated student's choice.
 */
export function createTestRoom(studentTokens = ['first', 'second'], roomOptions: RoomOptions = {}) {
  const eventLog: RoomEvent[] = [{ ...createOpenedEvent('host', roomOptions), id: 'opened', timestamp: 0 }];
  const room = replayEvents(eventLog);
  let commandCount = 0;
  const randomBelow = createRandomBelow(1);

  function sendCommand(commandFields: object, token = 'host') {
    const { revision, dueAt } = room;
    const questionId = room.questions.at(-1)?.id ?? 0;
    const command = {
      id: `id-${++commandCount}`,
      revision,
      dueAt: dueAt ?? -1,
      question: questionId,
      roundId: room.questions.at(-1)?.rounds[0].roundId ?? 0,
      count: commandCount,
      choice:
        'seed' in commandFields && room.displayedQuestion
          ? simulateAnswer(ERROR_PRONE_PROFILE, room.displayedQuestion, createRandomBelow(commandFields.seed as number))
          : undefined,
      ...commandFields,
    };
    const decision = decideCommand(room, command as unknown as Command, {
      principal: { token },
      now: commandCount,
      randomBelow,
    });
    if (!decision || isRejection(decision)) return decision;

    const event = { ...decision, id: command.id, timestamp: commandCount };
    eventLog.push(event);
    applyEvent(room, event);
    return event;
  }

  for (const token of studentTokens) sendCommand({ type: 'join', name: token }, token);
  return { room, eventLog, sendCommand };
}
