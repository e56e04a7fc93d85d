'use client';

import clsx from 'clsx';
import { type ReactNode, useId, useState } from 'react';
import { formatQuestionNumbers, MISCONCEPTION_FEEDBACK } from '#lib/diagnosis/findings-text.ts';
import { diagnoseStudent, listMissedObservations } from '#lib/diagnosis/inference.ts';
import {
  collectPracticeObservations,
  generateExercise,
  INITIAL_PRACTICE_STATE,
  type PracticeState,
  recordAttempt,
} from '#lib/diagnosis/practice.ts';
import {
  DEFAULT_PRACTICE_TOPIC,
  getTopicLabel,
  isMisconception,
  type PracticeTopic,
} from '#lib/diagnosis/practice-topic.ts';
import { openPractice } from '#lib/formats/browser-storage/practice.ts';
import { MISCONCEPTION_DEFINITIONS, MISCONCEPTIONS } from '#lib/questions/misconceptions.ts';
import { QUESTION_FORMAT_NAMES } from '#lib/questions/question-formats.ts';
import type { Choice } from '#lib/questions/question-type.ts';
import { browserDevice } from '#app/_browser/device.ts';
import { generateRandomInt } from '#app/_browser/random.ts';
import { Button } from '#app/_ui/button.tsx';
import { OptionSelect, type SelectOption } from '#app/_ui/select-field.tsx';
import { UndoNotice } from '#app/_ui/undo-notice.tsx';
import { PracticeExercise } from './practice-exercise.tsx';

const TOPIC_OPTIONS = [...QUESTION_FORMAT_NAMES, ...MISCONCEPTIONS].map((topic): SelectOption<PracticeTopic> => [
  topic,
  isMisconception(topic) ? `Topic: ${getTopicLabel(topic)}` : getTopicLabel(topic),
]);

const storedPractice = openPractice(browserDevice.storage);

function scrollToElement(element: HTMLElement | null): void {
  element?.scrollIntoView();
}

/** `linkedTopic` is the topic in the page's URL. If there is one, the panel opens on it and scrolls into view. */
export function PracticePanel({ linkedTopic }: { linkedTopic: PracticeTopic | null }): ReactNode {
  const [topic, setTopic] = useState(linkedTopic ?? DEFAULT_PRACTICE_TOPIC);
  const selectId = useId();
  return (
    <div
      ref={linkedTopic && scrollToElement}
      className="grid scroll-mt-2 grid-cols-1 gap-x-6 gap-y-2 md:grid-cols-[1fr_24rem]"
    >
      <div className="flex items-center justify-end gap-2 text-sm whitespace-nowrap text-muted md:col-span-2">
        <label htmlFor={selectId}>Question type</label>
        <OptionSelect id={selectId} value={topic} options={TOPIC_OPTIONS} onChange={setTopic} className="truncate" />
      </div>
      <PracticeSession key={topic} topic={topic} />
    </div>
  );
}

/** Progress in the diagnostic format is stored. For any other `topic`, it lasts until the topic changes. */
function PracticeSession({ topic }: { topic: PracticeTopic }): ReactNode {
  const store = topic === DEFAULT_PRACTICE_TOPIC ? storedPractice : null;
  const [practice, setPractice] = useState(() => store?.read() ?? INITIAL_PRACTICE_STATE);
  const [exercise, setExercise] = useState(() => generateExercise(practice, generateRandomInt, topic));
  const [exerciseCount, setExerciseCount] = useState(1);
  /** The progress that Start over cleared. It can be restored until the next answer. */
  const [clearedProgress, setClearedProgress] = useState<PracticeState | null>(null);

  /** Rereads storage, because another tab may have saved progress since the last read. */
  function readProgress(): PracticeState {
    return store?.read() ?? practice;
  }

  function saveProgress(progress: PracticeState): void {
    store?.write(progress);
    setPractice(progress);
  }

  function submitAnswer(choice: Choice): void {
    setClearedProgress(null);
    saveProgress(recordAttempt(readProgress(), exercise, choice));
  }

  function startNextExercise(progress: PracticeState, newClearedProgress: PracticeState | null = null): void {
    setClearedProgress(newClearedProgress);
    saveProgress(progress);
    setExercise(generateExercise(progress, generateRandomInt, topic));
    setExerciseCount(exerciseCount + 1);
  }

  return (
    <>
      <PracticeExercise
        key={exerciseCount}
        exercise={exercise}
        answeredCount={practice.answeredCount}
        onSubmit={submitAnswer}
        onNext={() => startNextExercise(readProgress())}
      />
      <div className="flex flex-wrap items-start gap-2 md:col-span-2">
        {store ? <PracticeDiagnosis practice={practice} /> : <PracticeScore practice={practice} />}
        {practice.answeredCount > 0 && (
          <Button
            variant="ghost"
            className="ml-auto text-sm"
            onClick={() => startNextExercise(INITIAL_PRACTICE_STATE, readProgress())}
          >
            Start over
          </Button>
        )}
        {clearedProgress && (
          <UndoNotice text="Your progress was cleared." onUndo={() => startNextExercise(clearedProgress)} />
        )}
      </div>
    </>
  );
}

function PracticeScore({ practice: { correctCount, answeredCount } }: { practice: PracticeState }): ReactNode {
  return (
    answeredCount > 0 && (
      <p className="text-sm text-muted">
        {correctCount} of {answeredCount} correct so far.
      </p>
    )
  );
}

function PracticeDiagnosis({ practice }: { practice: PracticeState }): ReactNode {
  const observations = collectPracticeObservations(practice);
  const studentRule = diagnoseStudent(observations);
  const misconception = studentRule === 'correct' ? null : studentRule;
  const explainedQuestionNumbers = (misconception ? listMissedObservations(misconception, observations) : [])
    .filter(({ expectedAnswers, answers }) => answers.get(1)?.choice !== expectedAnswers[0])
    .map(({ questionNumber }) => questionNumber);
  return (
    <div
      role="group"
      aria-label="Your rule"
      aria-live="polite"
      className={clsx('flex-1 basis-64 border-l-4 pl-4', misconception ? 'border-secondary' : 'border-accent')}
    >
      <p className="font-semibold">
        {misconception && `You seem to ${MISCONCEPTION_DEFINITIONS[misconception].description}.`}
        {studentRule === 'correct' && 'You seem to apply the rule correctly.'}
        {!studentRule && 'There is not enough evidence yet to say which rule you are using.'}
      </p>
      {misconception && (
        <p>
          {explainedQuestionNumbers.length > 0 &&
            `That would explain ${formatQuestionNumbers(explainedQuestionNumbers)}. `}
          {MISCONCEPTION_FEEDBACK[misconception]}
        </p>
      )}
      <PracticeScore practice={practice} />
    </div>
  );
}
