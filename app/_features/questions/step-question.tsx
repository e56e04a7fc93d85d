// Components shared by the question types that ask about one training step.
import clsx from 'clsx';
import { type ComponentProps, type ReactNode, useMemo } from 'react';
import { describeUpdateCondition, formatActivationRule } from '#lib/notation/notation.ts';
import { getPointAtStep } from '#lib/perceptron/problem.ts';
import type { PointText } from '#lib/perceptron/setup.ts';
import type { DisplayedQuestion } from '#lib/questions/question.ts';
import { listConcealedItems, QUESTION_TYPES } from '#lib/questions/registry.ts';
import { StepArithmetic } from '../math/step-arithmetic.tsx';
import { FormulaText } from '../math/formula-text.tsx';
import { Plot } from '../plot/plot.tsx';
import { WeightsDisplay } from '../math/weights-display.tsx';
import type { QuestionProps } from './question-view.ts';

type StepPlotProps = QuestionProps & Omit<ComponentProps<typeof Plot>, 'runSnapshot'>;

export function getQuestionPoint({ setup, t }: DisplayedQuestion): PointText {
  return getPointAtStep(setup.dataset.points, t);
}

/** Plots the state that `question` asks about. After the reveal, it plots the step that determines the answer. */
export function StepPlot({ question, ...props }: StepPlotProps): ReactNode {
  const { setup, weights, row, correctAnswer } = question;
  const nextPoint =
    correctAnswer === undefined && !listConcealedItems(question).includes('next') ? getQuestionPoint(question) : null;
  const runSnapshot = useMemo(
    () => ({ setup, weights: row?.after ?? weights, rows: row ? [row] : [], nextPoint, verdict: null }),
    [setup, row, weights, nextPoint],
  );
  return <Plot runSnapshot={runSnapshot} emphasis={correctAnswer === undefined ? 'next' : 'answered'} {...props} />;
}

interface QuestionWeightsProps extends QuestionProps {
  className: string;
  /** Displayed above the weights. */
  caption?: string;
}

/**
 * The run's weights, unless `question` is about the dataset alone. If it conceals the numbers, or its figure consists of
 * them, only screen readers receive these.
 */
export function QuestionWeights({ question, className, caption }: QuestionWeightsProps): ReactNode {
  const { subject } = QUESTION_TYPES[question.questionType];
  if (subject === 'dataset') return null;
  const concealedItems = question.correctAnswer === undefined ? listConcealedItems(question) : [];
  const isHidden = concealedItems.includes('numbers') || concealedItems.includes('picture');
  const captionText = subject === 'run' ? 'The run will start from' : caption;
  return (
    <>
      <div className={isHidden ? 'contents' : undefined}>
        {captionText && !isHidden && <p className="text-muted">{captionText}</p>}
        <div data-question className="contents">
          <WeightsDisplay
            runSnapshot={{ weights: question.row?.after ?? question.weights }}
            className={isHidden ? 'sr-only' : className}
          />
        </div>
      </div>
      {isHidden && (
        <p className={className}>Answer from the {concealedItems.includes('numbers') ? 'plot' : 'numbers'}</p>
      )}
    </>
  );
}

export function UpdateRuleNote({
  question: {
    setup: { options },
  },
}: QuestionProps): ReactNode {
  return (
    // The other tie rules take more words, which do not fit beside four choices at that size.
    <p className={clsx('text-muted', options.tie === 'update' && 'in-data-projected:text-lead')}>
      <FormulaText text={`${formatActivationRule(options)}.`} />{' '}
      <span className={clsx(options.tie === 'update' && 'inline-block')}>
        <FormulaText text={describeUpdateCondition(options)} />
      </span>
    </p>
  );
}

export function StepExplanation({ question: { row, setup } }: QuestionProps): ReactNode {
  return row && <StepArithmetic row={row} options={setup.options} />;
}
