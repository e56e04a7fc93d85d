// The plan file format. Every later release must read every earlier version.
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { z } from 'zod';
import { type Rejection, createRejection } from '../rejection.ts';
import { type Plan, checkPlanSize } from '../room/plan/plan.ts';
import { planSchema } from '../room/plan/plan-schema.ts';
import { createSchemaCodec, DecodeError } from '../codec.ts';
import { createPlanCodec } from './plan-codec.ts';
import { createSetupCodec } from './setup-codec.ts';

const PLAN_FILE_FORMAT = 'perceptron-live-plan';
const PLAN_FILE_VERSION = 1;

/** Larger than the message limit, because a file may contain more whitespace than the message that it becomes. */
export const MAX_PLAN_FILE_BYTES = 10_000_000;

const PLAN_CODEC = createPlanCodec(createSetupCodec());

const PLAN_VALIDATION_CODEC = createSchemaCodec(planSchema);
const headerSchema = z.object({ format: z.literal(PLAN_FILE_FORMAT), version: z.int().positive() });

/** Writes one stop per line. */
export function serializePlanFile(plan: Plan): string {
  // `title` and `stops` are the stored names from `createPlanCodec`.
  const { title, stops } = PLAN_CODEC.encode(plan) as { title: string; stops: unknown[] };
  const lines = stops.map((stop) => `    ${JSON.stringify(stop)}`).join(',\n');
  return `{\n  "format": "${PLAN_FILE_FORMAT}",\n  "version": ${PLAN_FILE_VERSION},\n  "title": ${JSON.stringify(title)},\n  "stops": [\n${lines}\n  ]\n}\n`;
}

/**
 * Decodes `bytes` as UTF-8 unless they start with a byte order mark. Encoding detection is avoided, because it can
 * misclassify English text with one accented letter as Latin-1.
 */
export function decodePlanText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes);
}

export function parsePlanFile(text: string): Plan | Rejection {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    return createRejection('bad-file', `That is not a saved plan, or it is damaged: ${(error as Error).message}.`);
  }

  const version = headerSchema.safeParse(json).data?.version;
  if (!version) return createRejection('bad-file', 'That is not a saved plan. Choose a file made by “Save the plan”.');
  if (version > PLAN_FILE_VERSION) {
    return createRejection('bad-file', `That plan is in format ${version}, and needs a newer Perceptron Live.`);
  }

  try {
    const plan = PLAN_VALIDATION_CODEC.decode(PLAN_CODEC.decode(json));
    return checkPlanSize(plan) ?? plan;
  } catch (error) {
    if (!(error instanceof DecodeError)) throw error;
    return createRejection('bad-file', `That plan cannot be read. ${describeError(error)}`);
  }
}

function describeError({ path, message }: DecodeError): string {
  const [rootKey, index, ...fieldPath] = path;
  const location =
    typeof index === 'number' ? [`Stop ${index + 1}`, fieldPath.join('.')].filter(Boolean).join(', ') : String(rootKey);
  return `${location}: ${message.replace(/\.$/, '')}.`;
}
