// Validates a command from a client.
import * as z from 'zod';
import type { CommandDefinition } from './command-definition.ts';
import { type Command, COMMAND_DEFINITIONS, type JoinCommand } from './commands.ts';
import { FIELD_SCHEMAS } from './field-schemas.ts';

const idSchema = z.string().regex(/^[\w-]{8,40}$/);

function createCommandSchema(type: string, { schema }: Pick<CommandDefinition, 'schema'>): z.ZodType {
  return z.object({ id: idSchema, type: z.literal(type), ...schema?.(FIELD_SCHEMAS) });
}

const clientCommandSchemas = Object.entries(COMMAND_DEFINITIONS)
  .filter(([, { permission }]) => permission !== null)
  .map(([type, definition]) => createCommandSchema(type, definition));

// The casts restore the link between each type and its fields, which `Command` derives from the same definitions.
export const commandSchema = z.discriminatedUnion(
  'type',
  clientCommandSchemas as [z.ZodObject],
) as z.ZodType as z.ZodType<Command>;
export const joinSchema = createCommandSchema('join', COMMAND_DEFINITIONS.join) as z.ZodType<JoinCommand>;
