// Formats a diagnosis as sentences.
import { FORMULAS } from '../notation/formulas.ts';
import { formatCount } from '../notation/notation.ts';
import { QUESTION_TYPES } from '../questions/registry.ts';
import type { Diagnosis, Finding } from './inference.ts';
import { type Misconception, MISCONCEPTION_DEFINITIONS } from '../questions/misconceptions.ts';

/** What Practice tells a student who has the misconception. It is apart from the rules, which the student page loads. */
export const MISCONCEPTION_FEEDBACK: Record<Misconception, string> = {
  'zero-is-correct': `An activation of 0 predicts neither class, so it counts as a mistake: update when ${FORMULAS.updateCondition}.`,
  'no-bias-in-score': `The activation is ${FORMULAS.activation}. Add b before you look at the sign.`,
  'ignores-label': `A negative activation is correct for a point labelled −1. Multiply by the label, and test ${FORMULAS.margin}.`,
  'updates-when-correct': `The perceptron learns only from mistakes. If ${FORMULAS.correctCondition} the point is correctly classified, and nothing changes.`,
  'always-updates': `Test first. A point with ${FORMULAS.correctCondition} is already on the correct side, and the weights stay as they are.`,
  'always-adds': `The update is ${FORMULAS.weightUpdate}. For a point labelled −1 that subtracts x.`,
  'forgets-b': `The bias learns too: every update also makes ${FORMULAS.biasUpdate}.`,
  'ignores-eta': `η scales the whole step: ${FORMULAS.weightUpdate} and ${FORMULAS.biasUpdate}.`,
};

const SHARE_PHRASES: [number, string][] = [
  [0.05, 'A few'],
  [0.1, 'About one in ten'],
  [0.15, 'About one in seven'],
  [0.2, 'About a fifth'],
  [0.25, 'About a quarter'],
  [0.33, 'About a third'],
  [0.4, 'About two in five'],
  [0.5, 'About half'],
  [0.66, 'About two thirds'],
  [0.75, 'About three quarters'],
  [0.92, 'Nearly all'],
];
const MAX_LISTED_QUESTIONS = 6;

export function describeDiagnosis({ findings, hasSufficientEvidence }: Diagnosis): string[] {
  if (findings.length > 0) return findings.map(describeFinding);
  return [
    hasSufficientEvidence
      ? 'No common misconception was found.'
      : 'There is not enough evidence to identify a misconception.',
  ];
}

/** Describes the evidence for a diagnosis, and the misconceptions that it cannot detect. */
export function describeEvidence({ studentCount, questionCount, untestedMisconceptions }: Diagnosis): string {
  if (questionCount === 0) {
    const titles = Object.values(QUESTION_TYPES).flatMap(({ diagnostic, title }) => (diagnostic ? `“${title}”` : []));
    return `The diagnosis uses first-round votes on ${formatList(titles)}.`;
  }
  const evidenceText = `Based on the first-round votes of ${formatCount(studentCount, 'voter')} on ${formatCount(questionCount, 'question')} that required a calculation.`;
  const descriptions = untestedMisconceptions.map(
    (misconception) => MISCONCEPTION_DEFINITIONS[misconception].description,
  );
  return descriptions.length === 0
    ? evidenceText
    : `${evidenceText} No question so far would detect students who ${formatList(descriptions, 'disjunction')}.`;
}

function describeFinding({ misconceptions, share, missedQuestionNumbers }: Finding): string {
  const [, sharePhrase] = SHARE_PHRASES.reduce((closestEntry, entry) =>
    Math.abs(entry[0] - share) < Math.abs(closestEntry[0] - share) ? entry : closestEntry,
  );
  const descriptions = misconceptions
    .map((misconception) => MISCONCEPTION_DEFINITIONS[misconception].description)
    .join(', or ');
  const caveat = misconceptions.length > 1 ? ': the questions so far cannot distinguish these' : '';
  return `${sharePhrase} ${descriptions}${caveat}.${missedQuestionNumbers.length > 0 ? ` They made errors on ${formatQuestionNumbers(missedQuestionNumbers)}.` : ''}`;
}

export function formatQuestionNumbers(questionNumbers: number[]): string {
  const listItems = questionNumbers.slice(0, MAX_LISTED_QUESTIONS).map(String);
  if (questionNumbers.length > MAX_LISTED_QUESTIONS)
    listItems.push(`${questionNumbers.length - MAX_LISTED_QUESTIONS} more`);
  return `question${questionNumbers.length > 1 ? 's' : ''} ${formatList(listItems)}`;
}

function formatList(items: string[], type: Intl.ListFormatType = 'conjunction'): string {
  // British English has no serial comma.
  return new Intl.ListFormat('en-GB', { type }).format(items);
}
