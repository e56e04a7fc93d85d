// Validates a plan from a file or from a client. The plan codec has already filled in the fields that a file omits.
import * as z from 'zod';
import { setupSchema } from '../../perceptron/setup-schema.ts';
import { QUESTION_FORMAT_NAMES } from '../../questions/question-formats.ts';
import { SPEEDS } from '../../perceptron/run/play-speed.ts';
import { getStepLimit } from '../../perceptron/run/run.ts';
import { getActiveDemo } from '../../scenes/controls.ts';
import { stopSceneShape } from '../../scenes/scene-schema.ts';
import { buildSceneState, MAX_NOTES_LENGTH, MAX_TITLE_LENGTH, MAX_STOPS, type Plan, type Stop } from './plan.ts';

const countSchema = z.int().nonnegative();
const editableShape = { question: z.enum(QUESTION_FORMAT_NAMES).nullable(), notes: z.string().max(MAX_NOTES_LENGTH) };

export const stopChangeSchema = z.object(editableShape).partial();

const stopSchema = z
  .object({
    ...stopSceneShape,
    setup: setupSchema,
    t: countSchema,
    demo: countSchema,
    play: z.literal(SPEEDS).nullable(),
    ...editableShape,
  })
  .refine(({ setup, t }) => t <= getStepLimit(setup), { path: ['t'], error: 'it is past the epoch limit' })
  .refine(
    (stop) => {
      const demo = getActiveDemo(buildSceneState(stop));
      return !demo || stop.demo <= demo.lastPosition;
    },
    { path: ['demo'], error: 'it is past the end of its scene' },
  );

/** Parsing ends at the first invalid stop, because the issues of every stop in a large plan could exhaust memory. */
const stopsSchema = z
  .array(z.unknown())
  .max(MAX_STOPS)
  .transform((rawStops, context) => {
    const parsedStops: Stop[] = [];
    for (const [index, rawStop] of rawStops.entries()) {
      const { data, error } = stopSchema.safeParse(rawStop);
      if (!data) {
        const [issue] = error.issues;
        context.addIssue({ code: 'custom', message: issue?.message, path: [index, ...(issue?.path ?? [])] });
        break;
      }
      parsedStops.push(data);
    }
    return parsedStops;
  });

export const planSchema: z.ZodType<Plan> = z.object({ title: z.string().max(MAX_TITLE_LENGTH), stops: stopsSchema });
