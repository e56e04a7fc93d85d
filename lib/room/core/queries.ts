// The reads that a client can request from a room. Browser code imports only the types, which keeps zod out of its
// bundles.
import * as z from 'zod';
import { authorize, type Permission } from '../../auth/authorize.ts';
import type { Principal } from '../../auth/principal.ts';
import { resolveAdjustments } from '../../grading/adjustments.ts';
import type { Rejection } from '../../rejection.ts';
import { buildAnswerHistory } from '../voting/answer-history.ts';
import { buildRecordsPage } from '../voting/records.ts';
import type { Room } from './state.ts';

interface QueryDefinition<Schema extends z.ZodObject, Result> {
  schema: Schema;
  permission: Permission;
  /** Must not mutate `room`. The result is sent as JSON. */
  resolve(room: Room, query: z.infer<Schema>, principal: Principal): Result;
}

function defineQuery<Schema extends z.ZodObject, Result>(
  definition: QueryDefinition<Schema, Result>,
): QueryDefinition<Schema, Result> {
  return definition;
}

export const QUERIES = {
  records: defineQuery({
    schema: z.object({
      type: z.literal('records'),
      startIndex: z.int().nonnegative(),
      omitStudents: z.boolean().optional(),
    }),
    permission: 'read-records',
    resolve: (room, { startIndex, omitStudents }) => buildRecordsPage(room, startIndex, omitStudents),
  }),
  'lecture-key': defineQuery({
    schema: z.object({ type: z.literal('lecture-key') }),
    permission: 'read-records',
    resolve: ({ adjustments }) => resolveAdjustments(adjustments).lectureKey,
  }),
  history: defineQuery({
    schema: z.object({ type: z.literal('history') }),
    permission: 'read-own-answers',
    resolve: (room, _query, { token }) => buildAnswerHistory(room, token),
  }),
};

type AnyDefinition = (typeof QUERIES)[keyof typeof QUERIES];
export type Query = z.infer<AnyDefinition['schema']>;
export type QueryResult<Request extends Query> = ReturnType<(typeof QUERIES)[Request['type']]['resolve']>;

export const querySchema = z.discriminatedUnion(
  'type',
  Object.values(QUERIES).map(({ schema }) => schema) as [AnyDefinition['schema']],
);

export function resolveQuery(room: Room, query: Query, principal: Principal): { result: unknown } | Rejection {
  const definition: QueryDefinition<z.ZodObject, unknown> = QUERIES[query.type];
  return authorize(principal, definition.permission, room) ?? { result: definition.resolve(room, query, principal) };
}
