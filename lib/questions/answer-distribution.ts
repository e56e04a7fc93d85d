// The distribution of a class's answers, as bar chart data.
import { rollups, sum } from 'd3-array';
import { formatShortNumber } from '../notation/notation.ts';
import type { AnswerBar, AnswerCounts, Choice } from './question-type.ts';
import { isCorrect, QUESTION_TYPES } from './registry.ts';
import type { Question } from './question.ts';
import {
  getFinalAnswers,
  type AnswerTotals,
  computeAnswerTotals,
  type AnswerChanges,
  computeAnswerChanges,
} from './rounds.ts';

export type { AnswerCounts };

export interface AnswerDistribution {
  totals: AnswerTotals;
  bars: AnswerBar[];
  answerChanges: AnswerChanges | null;
}

/** For a question without fixed choices, this many answers besides `correctAnswer` get their own bars. */
const MAX_EXTRA_BARS = 2;

export function countAnswers(question: Question): AnswerCounts {
  return rollups(
    getFinalAnswers(question).values(),
    (answers) => answers.length,
    ({ choice }) => choice,
  );
}

export function computeAnswerDistribution(question: Question): AnswerDistribution {
  const totals = computeAnswerTotals(getFinalAnswers(question));
  return { totals, bars: buildAnswerBars(question, totals), answerChanges: computeAnswerChanges(question) };
}

function buildAnswerBars(question: Question, totals: AnswerTotals): AnswerBar[] {
  const questionType = QUESTION_TYPES[question.questionType];
  if (questionType.groupAnswers) return questionType.groupAnswers(countAnswers(question), question);
  if (questionType.isApproximate) {
    return [
      { text: 'Close enough', count: totals.correctCount, isCorrect: true },
      { text: 'Too far', count: totals.voteCount - totals.correctCount, isCorrect: false },
    ];
  }

  const counts = new Map(countAnswers(question));
  const bars = (questionType.listChoices?.(question) ?? listMostFrequentAnswers(counts, question.correctAnswer)).map(
    (choice): AnswerBar => {
      const isChoiceCorrect = isCorrect(choice, question);
      const cause = !isChoiceCorrect && questionType.explainAnswer?.(choice, question);
      return {
        text: questionType.formatAnswer(formatShortNumber, choice, question),
        count: counts.get(choice) ?? 0,
        isCorrect: isChoiceCorrect,
        ...(cause && { cause }),
      };
    },
  );
  const otherCount = totals.voteCount - sum(bars, ({ count }) => count);
  return otherCount === 0 ? bars : [...bars, { text: 'Other answers', count: otherCount, isCorrect: false }];
}

function listMostFrequentAnswers(counts: Map<Choice, number>, correctAnswer: Choice): Choice[] {
  const otherCounts = [...counts].filter(([choice]) => choice !== correctAnswer).sort((p, q) => q[1] - p[1]);
  return [correctAnswer, ...otherCounts.slice(0, MAX_EXTRA_BARS).map(([choice]) => choice)];
}
