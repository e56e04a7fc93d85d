// The registry of commands, and the types that derive from it. The student page imports only the types.
import type * as z from 'zod';
import type { Permission } from '../../auth/authorize.ts';
import { ADJUSTMENT_COMMANDS } from '../adjustments/commands.ts';
import { HOST_DEVICE_COMMANDS } from '../hosts/commands.ts';
import { LIFECYCLE_COMMANDS } from '../lifecycle/commands.ts';
import { PLAN_COMMANDS } from '../plan/commands.ts';
import { NAVIGATION_COMMANDS } from '../plan/navigation-commands.ts';
import { ROSTER_COMMANDS } from '../roster/commands.ts';
import { RUN_COMMANDS } from '../run/commands.ts';
import { SETUP_COMMANDS } from '../run/setup-commands.ts';
import { VOTING_COMMANDS } from '../voting/commands.ts';
import type { CommandFields } from './command-definition.ts';

export const COMMAND_DEFINITIONS = {
  ...LIFECYCLE_COMMANDS,
  ...RUN_COMMANDS,
  ...SETUP_COMMANDS,

  ...VOTING_COMMANDS,
  ...PLAN_COMMANDS,
  ...NAVIGATION_COMMANDS,
  ...ROSTER_COMMANDS,
  ...HOST_DEVICE_COMMANDS,
  ...ADJUSTMENT_COMMANDS,
};
type Definitions = typeof COMMAND_DEFINITIONS;

/** `id` is a random idempotency key, which is logged with the command's event. */
type CommandOfType<Type extends string, Shape extends z.ZodRawShape> = CommandFields<
  Shape & { type: z.ZodLiteral<Type>; id: z.ZodString }
>;
type CommandRequiring<RequiredPermission> = {
  [Type in keyof Definitions]: Definitions[Type]['permission'] extends RequiredPermission
    ? CommandOfType<Type, ReturnType<NonNullable<Definitions[Type]['schema']>>>
    : never;
}[keyof Definitions];

/** A command that a client can send. */
export type Command = CommandRequiring<Permission>;
export type ServerCommand = CommandRequiring<null>;
export type HostCommand = CommandRequiring<'run-room' | 'manage-hosts' | 'adjust-grades'>;
export type JoinCommand = Extract<Command, { type: 'join' }>;
export type VoteCommand = Extract<Command, { type: 'vote' }>;
export type TickCommand = Extract<ServerCommand, { type: 'tick' }>;
