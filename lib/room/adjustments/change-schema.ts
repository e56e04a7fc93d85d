import * as z from 'zod';
import { MAX_BROWSERS_PER_MERGE } from '../../grading/adjustments.ts';

const countSchema = z.int().nonnegative();
const shortTextSchema = z.string().max(200);

/** The request for a `GradeChange`. The server chooses the student ID of a merge or a split. */
export const requestedChangeSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('set-id'), student: countSchema, studentId: shortTextSchema.nullable() }),
  z.object({ type: z.literal('merge'), students: z.array(countSchema).min(2).max(MAX_BROWSERS_PER_MERGE) }),
  z.object({ type: z.literal('split'), student: countSchema }),
  z.object({ type: z.literal('excuse'), studentId: shortTextSchema, student: countSchema.optional() }),
  z.object({ type: z.enum(['drop', 'restore']), question: countSchema }),
  z.object({ type: z.literal('set-lecture'), lectureKey: shortTextSchema.nullable() }),
]);
export type RequestedChange = z.infer<typeof requestedChangeSchema>;
