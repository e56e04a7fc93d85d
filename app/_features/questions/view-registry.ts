// The only list of question types in app. A type without a view is a compile error.
import type { QuestionTypeName, RegisteredData } from '#lib/questions/registry.ts';
import { convergeView } from './converge/converge-view.tsx';
import { newWeightsView } from './new-weights/new-weights-view.tsx';
import { nextMistakeView } from './next-mistake/next-mistake-view.tsx';
import { separatingLineView } from './separating-line/separating-line-view.tsx';
import { updateOrNotView } from './update-or-not/update-or-not-view.tsx';
import type { QuestionView } from './question-view.ts';
import { whereLineView } from './where-line/where-line-view.tsx';
import { whichSideView } from './which-side/which-side-view.tsx';

const REGISTRY: { [Name in QuestionTypeName]: QuestionView<RegisteredData<Name>> } = {
  'update-or-not': updateOrNotView,
  'new-weights': newWeightsView,
  'next-mistake': nextMistakeView,
  'where-line': whereLineView,
  converge: convergeView,
  'separating-line': separatingLineView,
  'which-side': whichSideView,
};

/** Each view's `Data` is erased here, so pass a view only the questions whose `questionType` names it. */
export const QUESTION_VIEWS = REGISTRY as Record<QuestionTypeName, QuestionView>;
