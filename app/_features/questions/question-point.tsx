import type { ReactNode } from 'react';
import { buildPointFormula, formatLearningRate, type Notation } from '#lib/notation/notation.ts';
import { createFormula, type Formula } from '#lib/notation/terms.ts';
import { getPointAtStep } from '#lib/perceptron/problem.ts';
import { FormulaView } from '../math/formula-view.tsx';
import type { QuestionProps } from './question-view.ts';

interface QuestionPointProps extends QuestionProps {
  /** If false, only screen readers receive it. */
  isVisible?: boolean;
  hasLearningRate?: boolean;
}

/** The point that `question` asks about. In a slide's panel, it is on a line of its own, below its caption. */
export function QuestionPoint({
  question: { setup, t },
  isVisible = true,
  hasLearningRate = false,
}: QuestionPointProps): ReactNode {
  function buildFormula(notation: Notation): Formula {
    const point = buildPointFormula(notation, getPointAtStep(setup.dataset.points, t));
    return hasLearningRate ? createFormula`${point}, ${formatLearningRate(notation, setup.options)}` : point;
  }
  return (
    <p className={isVisible ? undefined : 'sr-only'}>
      <span className="text-muted">Next point: </span>
      <b data-question className="inline-block text-lead font-bold tracking-tight in-data-projected:block">
        <FormulaView formula={buildFormula} />
      </b>
    </p>
  );
}
