// What Practice can be opened on, and the URL that opens it.
import type { Misconception } from '../questions/misconceptions.ts';
import { QUESTION_FORMATS, type QuestionFormatName } from '../questions/question-formats.ts';

/** A question format, or a misconception that the generated questions detect. */
export type PracticeTopic = QuestionFormatName | Misconception;

export const DEFAULT_PRACTICE_TOPIC: PracticeTopic = 'diagnostic';

const TOPIC_PARAMETER = 'practice';

/** Names the part of the rule that each misconception gets wrong. */
const MISCONCEPTION_LABELS: Record<Misconception, string> = {
  'zero-is-correct': 'An activation of 0',
  'no-bias-in-score': 'The bias in the activation',
  'ignores-label': 'Multiplying by the label',
  'updates-when-correct': 'Which points update',
  'always-updates': 'When not to update',
  'always-adds': 'The sign of an update',
  'forgets-b': 'Updating the bias',
  'ignores-eta': 'The learning rate',
};

export function isMisconception(name: string): name is Misconception {
  return Object.hasOwn(MISCONCEPTION_LABELS, name);
}

function isFormatName(name: string): name is QuestionFormatName {
  return Object.hasOwn(QUESTION_FORMATS, name);
}

export function getTopicLabel(topic: PracticeTopic): string {
  return isMisconception(topic) ? MISCONCEPTION_LABELS[topic] : QUESTION_FORMATS[topic].label;
}

export function formatPracticeUrl(topic: PracticeTopic): string {
  return `/learn?${TOPIC_PARAMETER}=${topic}#practice`;
}

/** Returns null if the query string `search` does not open Practice. An unknown topic gives the default one. */
export function parsePracticeTopic(search: string): PracticeTopic | null {
  const name = new URLSearchParams(search).get(TOPIC_PARAMETER);
  if (name === null) return null;
  return isMisconception(name) || isFormatName(name) ? name : DEFAULT_PRACTICE_TOPIC;
}
