// Runs commands on an in-memory room, without a server.
import type { RandomBelow } from '#lib/perceptron/random.ts';
import { isRejection } from '#lib/rejection.ts';
import type { Command } from '#lib/room/core/commands.ts';
import { decideCommand } from '#lib/room/core/decide-command.ts';
import { applyEvent, type RoomEvent } from '#lib/room/core/events.ts';
import type { Room } from '#lib/room/core/state.ts';

export type CommandFields = Pick<Command, 'type'> & Record<string, unknown>;

/**
 * Decides and applies a command from `token`, and returns its event, or null if it changes nothing. Fields that refer
 * to the room's state default to their current values. Throws if the command is rejected.
 */
export function executeCommand(
  room: Room,
  token: string,
  fields: CommandFields,
  randomBelow: RandomBelow,
): RoomEvent | null {
  const { seq, revision, displayedQuestion } = room;
  // As long as a client's ID, so that a stored event has a realistic size.
  const id = String(seq).padStart(16, '0');
  const questionId = displayedQuestion?.id;
  const command = { id, revision, question: questionId, roundId: questionId, count: seq, ...fields } as Command;
  const timestamp = Date.now();
  const decision = decideCommand(room, command, { principal: { token }, now: timestamp, randomBelow });
  if (isRejection(decision)) throw new Error(`Command ${command.type} was rejected: ${decision.message}`);
  if (!decision) return null;
  const event = { ...decision, id, timestamp };
  applyEvent(room, event);
  return event;
}
