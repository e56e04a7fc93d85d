// The rules that every command which changes the run shares.
import type * as z from 'zod';
import { formatPoints } from '../../perceptron/setup.ts';
import { createRejection, isRejection } from '../../rejection.ts';
import { type CommandDefinition, type Decision, type NoFields, splitEvent } from '../core/command-definition.ts';
import { MAX_ROOM_POINTS } from '../core/limits.ts';
import { getPendingQuestion, type Room } from '../core/state.ts';

const VOTE_OPEN_REJECTION = createRejection('vote-open', 'A question is in progress. Reveal it or cancel it first.');
const STALE_REJECTION = createRejection('stale', 'Another window moved the run first, so this action was ignored.');
const TOO_MANY_POINTS_REJECTION = createRejection(
  'too-large',
  `A room’s datasets can have ${MAX_ROOM_POINTS} points in all. Continue with a dataset that it has already used, or start a new room.`,
);

export type RunCommandDefinition<Shape extends z.ZodRawShape = NoFields> = CommandDefinition<
  Shape & { revision: z.ZodInt },
  'run-room'
>;

/**
 * Defines a host command that changes the run, and so is rejected while a question is pending. It gains the field
 * `revision`, which must be the room's, so that two windows cannot both perform the same step.
 */
export function defineRunCommand<Shape extends z.ZodRawShape = NoFields>(
  definition: Pick<CommandDefinition<Shape>, 'schema' | 'precompute' | 'decide'>,
): RunCommandDefinition<Shape> {
  // The casts erase and restore `Shape`, because the compiler cannot infer the fields of an extended generic shape.
  const { schema, precompute, decide } = definition as CommandDefinition;
  const runCommand: CommandDefinition = {
    schema: (schemas) => ({ ...schema?.(schemas), revision: schemas.count }),
    permission: 'run-room',
    precompute,
    decide(room, command, context) {
      if (getPendingQuestion(room)) return VOTE_OPEN_REJECTION;
      if (command.revision !== room.revision) return STALE_REJECTION;
      return enforcePointLimit(room, decide(room, command, context));
    },
  };
  return runCommand as unknown as RunCommandDefinition<Shape>;
}

/** Rejects a `decision` that starts a run on new points if the room's total would exceed `MAX_ROOM_POINTS`. */
function enforcePointLimit({ pointSets }: Room, decision: Decision): Decision {
  if (!decision || isRejection(decision)) return decision;

  const points = splitEvent(decision).findLast((payload) => payload.type === 'run-started')?.setup.dataset.points;
  if (!points || pointSets.has(formatPoints(points))) return decision;
  const pointCount = [...pointSets.values()].reduce((sum, pointSet) => sum + pointSet.points.length, points.length);
  return pointCount > MAX_ROOM_POINTS ? TOO_MANY_POINTS_REJECTION : decision;
}
