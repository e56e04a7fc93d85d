import * as z from 'zod/mini';
import { normalizeDecimal } from '../../perceptron/decimal.ts';
import { TIE_RULES } from '../../perceptron/perceptron.ts';
import { INITIAL_PRACTICE_STATE, type PracticeState } from '../../diagnosis/practice.ts';
import { createDiagnosticQuestion, DIAGNOSTIC_TYPES } from '../../diagnosis/diagnostic-question.ts';
import { QUESTION_TYPES } from '../../questions/registry.ts';
import { createWhatIf } from '../../questions/what-if.ts';
import { decodeEntries, getFields, isCount, openStoredValue, type Storage, type StoredValue } from './stored-value.ts';

type Attempt = PracticeState['recentAttempts'][number];

const decimalSchema = z.string().check(z.refine((text) => normalizeDecimal(text) === text));

/** Format 1 also stored derived fields, such as `row`. They are recomputed on decoding. */
const attemptSchema = z.object({
  choice: z.string(),
  exercise: z.object({
    kind: z.string(),
    right: z.string(),
    choices: z.optional(z.array(z.string()).check(z.minLength(2))),
    setup: z.object({
      dataset: z.object({ points: z.tuple([z.tuple([decimalSchema, decimalSchema, z.literal([1, -1])])]) }),
      options: z.object({
        eta: decimalSchema,
        start: z.tuple([decimalSchema, decimalSchema, decimalSchema]),
        bias: z.boolean(),
        tie: z.enum(TIE_RULES),
      }),
    }),
  }),
});

function decodeAttempt(json: unknown): Attempt | null {
  const { data } = attemptSchema.safeParse(json);
  if (!data) return null;
  const { kind, right: correctAnswer, choices, setup } = data.exercise;
  const diagnosticType = DIAGNOSTIC_TYPES.find(({ questionType }) => QUESTION_TYPES[questionType].storedName === kind);
  if (!diagnosticType) return null;
  const { eta, start, bias, tie } = setup.options;
  const whatIf = createWhatIf(setup.dataset.points[0], { eta, start, bias, tie });
  return {
    choice: data.choice,
    exercise: { ...whatIf, ...createDiagnosticQuestion(diagnosticType, whatIf, choices), correctAnswer },
  };
}

function encodeAttempt({ exercise, choice }: Attempt): unknown {
  const { dataset, options } = exercise.setup;
  const questionType = QUESTION_TYPES[exercise.questionType];
  return {
    exercise: {
      kind: questionType.storedName,
      right: exercise.correctAnswer,
      choices: questionType.diagnostic?.selectChoices && questionType.listChoices?.(exercise),
      setup: {
        dataset: { points: dataset.points },
        options: { eta: options.eta, start: options.start, bias: options.bias, tie: options.tie },
      },
    },
    choice,
  };
}

export function openPractice(storage: Storage): StoredValue<PracticeState> {
  return openStoredValue(storage, 'practice:1', {
    decode(json) {
      const storedFields = getFields(json);
      const { answered: answeredCount, right: correctCount } = storedFields;
      if (!isCount(answeredCount) || !isCount(correctCount) || correctCount > answeredCount)
        return INITIAL_PRACTICE_STATE;
      const attempts = decodeEntries(storedFields.latest, decodeAttempt);
      // Attempts are numbered backwards from `answeredCount`, so their count cannot exceed it.
      return {
        answeredCount,
        correctCount,
        recentAttempts: attempts.slice(Math.max(0, attempts.length - answeredCount)),
      };
    },
    encode: (practice) => ({
      answered: practice.answeredCount,
      right: practice.correctCount,
      latest: practice.recentAttempts.map(encodeAttempt),
    }),
  });
}
