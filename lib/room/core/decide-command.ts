// Decides a command by its definition. Nothing here mutates the room.
import { authorize } from '../../auth/authorize.ts';
import { createRejection } from '../../rejection.ts';
import type { CommandDefinition, Decision, DecisionContext } from './command-definition.ts';
import { type Command, COMMAND_DEFINITIONS, type ServerCommand } from './commands.ts';
import type { Room } from './state.ts';

const ROOM_ENDED_REJECTION = createRejection('room-ended', 'This room has ended.');
const LOG_FULL_REJECTION = createRejection(
  'too-large',
  'This room has reached its storage limit. Its answers are saved. Start a new room to continue.',
);
/** The code is `unavailable`, so the client retries the command automatically. */
const AWAITING_VOTES_REJECTION = createRejection('unavailable', 'Waiting a moment for delayed votes…');

export function decideCommand(room: Room, command: Command | ServerCommand, context: DecisionContext): Decision {
  // Deduplicate first. Otherwise the retry of a command that was already applied would be rejected as stale.
  if (room.commandIds.has(command.id)) return null;

  const { permission, isAllowedAfterEnd, isAllowedWhenLogFull, waitsForDelayedVotes, decide } =
    getCommandDefinition(command);
  const isAlwaysAllowed = isAllowedAfterEnd === true || isAllowedAfterEnd?.(room, command, context);
  if (context.isLogFull && !isAllowedWhenLogFull && !isAlwaysAllowed) return LOG_FULL_REJECTION;
  const rejection = permission && authorize(context.principal, permission, room);
  if (rejection) return rejection;
  if (context.isAwaitingVotes && waitsForDelayedVotes) return AWAITING_VOTES_REJECTION;
  if (room.ended && !isAlwaysAllowed) return ROOM_ENDED_REJECTION;
  return decide(room, command, context);
}

export function getCommandDefinition({ type }: Command | ServerCommand): CommandDefinition {
  // The compiler cannot correlate a command's `type` with the parameter types of that type's definition.
  return COMMAND_DEFINITIONS[type] as unknown as CommandDefinition;
}
