// The stored form of a question and of a format's name. Each question type declares its own stored names and fields.
import { memoizeByIdentity } from '../perceptron/memoize.ts';
import type { TraceRow } from '../perceptron/trace.ts';
import { QUESTION_FORMATS } from '../questions/question-formats.ts';
import type { QuestionType } from '../questions/question-type.ts';
import type { QuestionDefinition } from '../questions/question.ts';
import { QUESTION_TYPES } from '../questions/registry.ts';
import * as codecs from '../codec.ts';
import { createSetupCodec, POINT_CODEC, WEIGHTS_CODEC } from './setup-codec.ts';
import { createNameCodec } from './name-codec.ts';

const { allowMissing, BOOLEAN, createObjectCodec, NUMBER, STRING } = codecs;

const ROW_CODEC = createObjectCodec<TraceRow>({
  t: ['t', NUMBER],
  i: ['i', NUMBER],
  point: ['point', POINT_CODEC],
  before: ['before', WEIGHTS_CODEC],
  a: ['a', STRING],
  margin: ['margin', STRING],
  updated: ['updated', BOOLEAN],
  after: ['after', WEIGHTS_CODEC],
});

export const QUESTION_FORMAT_CODEC = createNameCodec(QUESTION_FORMATS);

const TYPE_CODEC = createObjectCodec<Pick<QuestionDefinition, 'questionType'>>({
  questionType: ['kind', createNameCodec(QUESTION_TYPES)],
});
const STEP_CODEC = createObjectCodec<Pick<QuestionDefinition, 't' | 'weights' | 'correctAnswer' | 'row'>>({
  t: ['t', NUMBER],
  weights: ['weights', WEIGHTS_CODEC],
  correctAnswer: ['right', STRING],
  row: ['row', allowMissing(ROW_CODEC)],
});
const WHAT_IF_CODEC = createObjectCodec<Pick<QuestionDefinition, 'whatIf'>>({
  whatIf: ['whatIf', allowMissing(createSetupCodec())],
});

/** The fields of a question's `prompt` and `solution` are stored in one flat object with the shared fields. */
export const QUESTION_CODEC: codecs.Codec<QuestionDefinition> = {
  decode(stored) {
    const { questionType } = TYPE_CODEC.decode(stored);
    const { prompt, solution } = getDataCodecs(QUESTION_TYPES[questionType]);
    return {
      questionType,
      ...STEP_CODEC.decode(stored),
      ...WHAT_IF_CODEC.decode(stored),
      ...(prompt && { prompt: prompt.decode(stored) }),
      ...(solution && { solution: solution.decode(stored) }),
    };
  },
  encode(question): unknown {
    const { prompt, solution } = getDataCodecs(QUESTION_TYPES[question.questionType]);
    return Object.assign(
      {},
      TYPE_CODEC.encode(question),
      prompt?.encode({ ...question.prompt }),
      STEP_CODEC.encode(question),
      solution?.encode({ ...question.solution }),
      WHAT_IF_CODEC.encode(question),
    );
  },
};

const getDataCodecs = memoizeByIdentity((questionType: QuestionType) => {
  const { prompt, solution } = questionType.defineStoredFields?.({ ...codecs, POINT_CODEC, WEIGHTS_CODEC }) ?? {};
  return {
    prompt: prompt && createObjectCodec<object>(prompt),
    solution: solution && createObjectCodec<object>(solution),
  };
});
