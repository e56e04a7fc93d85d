import clsx from 'clsx';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { formatDrawnLine } from '#lib/plot/drawn-line.ts';
import type { Choice } from '#lib/questions/question-type.ts';
import { LineSliders, type LineSlidersProps } from '../plot/line-sliders.tsx';
import type { AnswerControls } from './question-view.ts';

/** A slider's answer is submitted after this long without a change, so that a held arrow key sends a single vote. */
const SLIDER_DEBOUNCE_MS = 300;

export const LINE_INPUT_HINT = 'Draw or drag the line. Release it to vote.';

type LineFormProps = Pick<LineSlidersProps, 'line' | 'bounds' | 'shiftStepCount'> & { controls: AnswerControls };

/** The form of a question that is answered with a line: its equation, and the sliders that move it. */
export function LineForm({
  controls: { choice, isClosed, onDraft, onAnswer },
  ...sliderProps
}: LineFormProps): ReactNode {
  const equation = formatDrawnLine(sliderProps.line, sliderProps.bounds);

  // `sliderChoice` is submitted only if it still equals `choice`: a drag or a new round supersedes it.
  const [sliderChoice, setSliderChoice] = useState<Choice | null>(null);
  const sendSliderChoice = useEffectEvent(() => {
    setSliderChoice(null);
    if (choice === sliderChoice) onAnswer(choice);
  });
  useEffect(() => {
    if (sliderChoice === null) return undefined;
    const timer = setTimeout(() => sendSliderChoice(), SLIDER_DEBOUNCE_MS);
    return () => clearTimeout(timer);
  }, [sliderChoice]);

  return (
    <div>
      <p className={clsx('text-center font-semibold text-secondary tabular-nums', isClosed && !choice && 'invisible')}>
        Your line: <span translate="no">{equation}</span>
      </p>
      <LineSliders
        {...sliderProps}
        valueText={equation}
        isDisabled={isClosed}
        onChange={(newChoice) => {
          onDraft(newChoice);
          setSliderChoice(newChoice);
        }}
      />
    </div>
  );
}
