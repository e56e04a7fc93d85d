import clsx from 'clsx';
import type { ReactNode } from 'react';
import { isFormula } from '#lib/notation/formula-text.ts';
import { Button } from '#app/_ui/button.tsx';
import { listChoiceTexts, needsChoiceList } from './answer-text.ts';
import type { QuestionFormProps } from './question-view.ts';

/** Two answers of this many characters fit side by side on a phone. If any is longer, every answer wraps before b. */
const MAX_SINGLE_LINE_LENGTH = 21;

export function ChoiceButtons({ question, choice: selectedChoice, isClosed, onAnswer }: QuestionFormProps): ReactNode {
  const choices = listChoiceTexts(question);
  const hasLongChoice = choices.some(({ text }) => text.length > MAX_SINGLE_LINE_LENGTH);
  return (
    <div className="grid grid-cols-2 gap-2">
      {choices.map(({ choice, text }) => (
        <Button
          key={choice}
          translate={isFormula(text) ? 'no' : undefined}
          disabled={isClosed}
          variant={selectedChoice === choice ? 'primary' : 'default'}
          aria-pressed={selectedChoice === choice}
          onClick={() => onAnswer(choice)}
          className={clsx(
            // The class discusses a closed vote, so the disabled choices must stay legible.
            'border-2 disabled:opacity-75!',
            needsChoiceList(choices)
              ? 'min-h-11! px-0! text-[0.9rem] tracking-tight'
              : 'h-[clamp(3rem,12dvh,5rem)] text-xl',
          )}
        >
          {hasLongChoice ? (
            <span className="py-0.5 leading-tight whitespace-pre-line">{text.replace('), ', '),\n')}</span>
          ) : (
            text
          )}
        </Button>
      ))}
    </div>
  );
}
