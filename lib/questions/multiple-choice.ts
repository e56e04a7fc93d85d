import type { Choice, PublicQuestion, QuestionData, QuestionType } from './question-type.ts';
import { pickRandomItem } from './sampling.ts';

/** Returns the methods of a multiple-choice type that follow from `listChoices`. Spread them into its definition. */
export function defineChoices<Data extends QuestionData>(
  listChoices: (question: PublicQuestion<Data>) => readonly Choice[],
): Pick<QuestionType<string, Data>, 'listChoices' | 'isValidAnswer' | 'guessAnswer'> {
  return {
    listChoices,
    isValidAnswer: (choice, question) => listChoices(question).includes(choice),
    guessAnswer: (question, randomBelow) => pickRandomItem(listChoices(question), randomBelow),
  };
}
