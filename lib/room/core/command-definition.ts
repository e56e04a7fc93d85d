// What a feature declares for each of its commands. `decideCommand` enforces it.
import type * as z from 'zod';
import type { Permission } from '../../auth/authorize.ts';
import type { Principal } from '../../auth/principal.ts';
import type { RandomBelow } from '../../perceptron/random.ts';
import type { Rejection } from '../../rejection.ts';
import type { EventPayload } from './events.ts';
import type { FIELD_SCHEMAS } from './field-schemas.ts';
import type { PrivateSlices } from './private-slices.ts';
import type { Room } from './state.ts';

export const SEED_LIMIT = 2 ** 31;

/** The inputs of a decision other than the room and the command. */
export interface DecisionContext {
  principal: Principal;
  now: number;
  randomBelow: RandomBelow;
  isLogFull?: boolean;
  /** Whether student clients may still be retrying votes that a crash or a database outage delayed. */
  isAwaitingVotes?: boolean;
}

/** Null means that the command is a no-op: its effect already holds. */
export type Decision = EventPayload | Rejection | null;

// eslint-disable-next-line @typescript-eslint/no-generated-empty-object-type -- The shape of a command without fields has no keys.
export type NoFields = Record<never, never>;
export type CommandFields<Shape extends z.ZodRawShape> = z.infer<z.ZodObject<Shape>>;

type CommandFunction<Shape extends z.ZodRawShape, Result> = (
  room: Room,
  command: CommandFields<Shape>,
  context: DecisionContext,
) => Result;

export interface CommandDefinition<
  Shape extends z.ZodRawShape = z.ZodRawShape,
  RequiredPermission extends Permission | null = Permission | null,
> {
  /** Returns the schemas of the command's fields, other than `type` and `id`. */
  schema?: (schemas: typeof FIELD_SCHEMAS) => Shape;
  /** Null if only the server issues the command, in which case `commandSchema` rejects it from any client. */
  permission: RequiredPermission;
  /** A command that is allowed after the room has ended is also allowed when its log is full. */
  isAllowedAfterEnd?: true | CommandFunction<Shape, boolean>;
  /** A room whose log is full can start nothing new, but can finish what is in progress. */
  isAllowedWhenLogFull?: true;
  /** Set if the command ends a vote, so that it must not overtake votes that a crash or a database outage delayed. */
  waitsForDelayedVotes?: true;
  /** Fills the caches that `decide` would fill synchronously. It yields often, so that it does not block other rooms. */
  precompute?: (room: Room, command: CommandFields<Shape>) => Iterable<void>;
  /** Called only if every rule above allows the command. It must not mutate `room`. */
  decide: CommandFunction<Shape, Decision>;
  /**
   * Returns the sender's private slices to include in the reply, which saves a second message. It is called after the
   * commit, even if the command was rejected.
   */
  buildReply?: (room: Room, command: CommandFields<Shape>, token: string) => Partial<PrivateSlices>;
}

/** Infers the type of each function's `command` parameter from `schema`, provided that the parameter is unannotated. */
export function defineCommand<RequiredPermission extends Permission | null, Shape extends z.ZodRawShape = NoFields>(
  definition: CommandDefinition<Shape, RequiredPermission>,
): CommandDefinition<Shape, RequiredPermission> {
  return definition;
}

/** Combines `payloads` into one atomic event, so that no client observes an intermediate state. */
export function combineEvents(payloads: EventPayload[]): EventPayload {
  return payloads.length === 1 && payloads[0] ? payloads[0] : { type: 'composite', payloads };
}

/** The inverse of `combineEvents`. */
export function splitEvent(event: EventPayload): EventPayload[] {
  return event.type === 'composite' ? event.payloads : [event];
}
