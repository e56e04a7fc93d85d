import { type ReactNode, useEffect, useRef, useState } from 'react';
import { formatLabel, formatPair, formatShortNumber } from '#lib/notation/notation.ts';
import { getPointAtStep } from '#lib/perceptron/problem.ts';
import type { WeightsText } from '#lib/perceptron/setup.ts';
import type { DisplayedQuestion } from '#lib/questions/question.ts';
import { listConcealedItems, QUESTION_TYPES } from '#lib/questions/registry.ts';
import type { RunSnapshot } from '#lib/perceptron/run/run-snapshot.ts';
import { isRunControlled } from '#lib/scenes/controls.ts';
import type { SceneState } from '#lib/scenes/scene-state.ts';

/** Longer than one frame of an epoch's animation, so that only the final frame is announced. */
const DEBOUNCE_MS = 700;
/** Longer than one step at the slowest Play speed. Steps at a shorter interval are not announced until they stop. */
const PLAYBACK_DEBOUNCE_MS = 2500;

/**
 * A live region that describes the run or the question to a screen reader, once the description has stopped changing.
 * It is empty while the scene displays neither.
 */
export function RunAnnouncer({
  runSnapshot,
  question,
  sceneState,
}: {
  runSnapshot: RunSnapshot;
  question?: DisplayedQuestion | null;
  sceneState: SceneState;
}): ReactNode {
  const text = question || isRunControlled(sceneState) ? describeDisplay(runSnapshot, question) : '';
  const [announcedText, setAnnouncedText] = useState('');
  const lastChangeTimeMs = useRef(-Infinity);
  const hasQuestion = Boolean(question);

  useEffect(() => {
    const isChangingRapidly = performance.now() - lastChangeTimeMs.current < PLAYBACK_DEBOUNCE_MS && !hasQuestion;
    lastChangeTimeMs.current = performance.now();
    const timer = setTimeout(setAnnouncedText, isChangingRapidly ? PLAYBACK_DEBOUNCE_MS : DEBOUNCE_MS, text);
    return () => clearTimeout(timer);
  }, [text, hasQuestion]);

  return (
    <p aria-live="polite" aria-atomic className="sr-only">
      {announcedText === text && announcedText}
    </p>
  );
}

function describeWeights(weights: WeightsText): string {
  return `w is ${formatPair(formatShortNumber, weights)} and b is ${formatShortNumber(weights[2])}.`;
}

function describeQuestion(question: DisplayedQuestion): string {
  const { questionType, setup, t, weights } = question;
  const nextPoint = getPointAtStep(setup.dataset.points, t);
  const pointSentence = `The next point is ${formatPair(formatShortNumber, nextPoint)} with label ${formatLabel(nextPoint[2])}. `;
  const promptText = QUESTION_TYPES[questionType].describePrompt?.(question) ?? '';
  if (QUESTION_TYPES[questionType].subject === 'dataset')
    return `Question: ${QUESTION_TYPES[questionType].title.replace(/\w$/, '$&.')} ${promptText}`.trim();
  const prefix = question.whatIf ? 'Question, with hypothetical numbers' : 'Question';
  return `${prefix}: ${QUESTION_TYPES[questionType].title} ${listConcealedItems(question).includes('next') ? '' : pointSentence}${describeWeights(weights)} ${promptText}`.trim();
}

function describeDisplay({ rows, weights, nextPoint }: RunSnapshot, question?: DisplayedQuestion | null): string {
  if (question && question.correctAnswer === undefined) return describeQuestion(question);
  // The run is not displayed, and the result has its own live region.
  if (question && QUESTION_TYPES[question.questionType].subject === 'dataset') return '';
  // A revealed what-if question has its own row, which is not the last of `rows`.
  const whatIfRow = question?.whatIf && question.row;
  const row = whatIfRow ?? rows.at(-1);
  if (!row) return `At the start, ${describeWeights(weights)}`;
  const outcome = row.updated ? `was a mistake. Now ${describeWeights(row.after)}` : 'was not a mistake.';
  return `${formatPair(formatShortNumber, row.point)} ${outcome}${(whatIfRow ?? nextPoint) ? '' : ' The run is over.'}`;
}
