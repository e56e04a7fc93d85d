import type { ReactNode } from 'react';
import { hasLongNumbers } from '#lib/notation/long-numbers.ts';
import { formatLabel, formatPair, formatShortNumber } from '#lib/notation/notation.ts';
import { getDataBounds } from '#lib/plot/drawn-line.ts';
import { convertWeightsToLine } from '#lib/plot/geometry.ts';
import { listLabelObstacles } from '#lib/plot/labels.ts';
import { computeMagnification } from '#lib/plot/zoom.ts';
import {
  getLookaheadCount,
  isLookaheadFullEpoch,
  NO_MISTAKE,
  listUpcomingPoints,
  type NextMistakeData,
  describeNumbering,
} from '#lib/questions/next-mistake/next-mistake.ts';
import { Button } from '#app/_ui/button.tsx';
import { Select } from '#app/_ui/form-fields.tsx';
import { StepArithmetic } from '#app/_features/math/step-arithmetic.tsx';
import { ClassSwatch } from '#app/_features/plot/legend.tsx';
import { getClassTextColor } from '#app/_features/plot/shapes.tsx';
import { formatAnswer } from '../answer-text.ts';
import { UpdateRuleNote, StepPlot } from '../step-question.tsx';
import type { QuestionFigureProps, QuestionFormProps, QuestionProps, QuestionView } from '../question-view.ts';
import { CandidateNumbers, layoutCandidates, VoteHeatmap, VotesLegendEntry } from './candidates.tsx';
import { ZoomedFigure } from './zoomed-figure.tsx';

export const nextMistakeView: QuestionView<NextMistakeData> = {
  Instructions,
  Figure,
  Form,
  Explanation,
  getAnswerLabel: ({ row }) => row?.point[2],
};

/** A small dataset is magnified only by at least this factor, which means that it is far from the origin. */
const MIN_MAGNIFICATION = 2.5;

/** A projected panel lists the coordinates of at most this many candidates. */
const MAX_LISTED_CANDIDATES = 6;

function Instructions({ question }: QuestionProps<NextMistakeData>): ReactNode {
  const { setup } = question;
  const candidates = [...listUpcomingPoints(question)];
  const isListed = candidates.length <= MAX_LISTED_CANDIDATES && !hasLongNumbers(setup);
  return (
    <>
      <p className={isListed ? undefined : 'in-data-projected:text-lead'}>{describeNumbering(question)}</p>
      {isListed && (
        <ol data-question className="hidden grid-cols-2 text-lead font-bold tracking-tight in-data-projected:grid">
          {candidates.map(([visitNumber, point]) => (
            <li key={visitNumber} translate="no" className="flex items-center gap-[0.3em] whitespace-nowrap">
              <span className="tabular-nums">{visitNumber}:</span>
              <ClassSwatch label={point[2]} />
              <span className={getClassTextColor(point[2])}>{formatPair(formatShortNumber, point)}</span>
              <span className="sr-only">, y = {formatLabel(point[2])}</span>
            </li>
          ))}
        </ol>
      )}
      <UpdateRuleNote question={question} />
    </>
  );
}

function Figure(props: QuestionFigureProps<NextMistakeData>): ReactNode {
  const { setup } = props.question;
  const { points } = setup.dataset;
  const isZoomed =
    !isLookaheadFullEpoch(setup) ||
    (points.length > 1 && computeMagnification(points, getDataBounds(setup.dataset).box) >= MIN_MAGNIFICATION);
  return isZoomed ? <ZoomedFigure {...props} /> : <FullFigure {...props} />;
}

function FullFigure({ className, ...props }: QuestionFigureProps<NextMistakeData>): ReactNode {
  const { question, answerCounts } = props;
  const line = convertWeightsToLine(question.weights);
  return (
    <StepPlot
      question={question}
      className={className}
      hidesNumbers
      extraLegendEntries={!props.answerControls && <VotesLegendEntry isHidden={!answerCounts?.length} />}
      renderUnderlay={(viewport) => <VoteHeatmap {...props} viewport={viewport} />}
      listObstacles={(viewport, markObstacles) =>
        layoutCandidates(props, viewport, line, markObstacles).flatMap((mark) => listLabelObstacles(mark, viewport.em))
      }
      renderOverlay={(viewport, markObstacles) => (
        <CandidateNumbers
          {...props}
          marks={layoutCandidates(props, viewport, line, markObstacles)}
          viewport={viewport}
        />
      )}
    />
  );
}

function Form({ question, choice, isClosed, onAnswer }: QuestionFormProps<NextMistakeData>): ReactNode {
  return (
    <div className="grid grid-cols-[1fr_auto] gap-2 text-lg">
      <Select
        aria-label="The next mistake"
        disabled={isClosed}
        value={choice === NO_MISTAKE ? '' : (choice ?? '')}
        onChange={({ target }) => onAnswer(target.value)}
        className="text-base"
      >
        <option value="" disabled>
          Tap a point, or choose…
        </option>
        {[...listUpcomingPoints(question).keys()].map((visitNumber) => (
          <option key={visitNumber} value={visitNumber}>
            {formatAnswer(visitNumber, question)}
          </option>
        ))}
      </Select>
      <Button
        disabled={isClosed}
        variant={choice === NO_MISTAKE ? 'primary' : 'default'}
        aria-pressed={choice === NO_MISTAKE}
        onClick={() => onAnswer(NO_MISTAKE)}
        className="border-2 px-3!"
      >
        None
      </Button>
    </div>
  );
}

function Explanation({ question }: QuestionProps<NextMistakeData>): ReactNode {
  if (!question.row && !isLookaheadFullEpoch(question.setup))
    return (
      <p>These weights classify all {getLookaheadCount(question.setup)} points correctly, so they do not change.</p>
    );
  if (!question.row)
    return <p>These weights get every point right, so there are no more updates: the run has converged.</p>;
  const correctPointCount = Number(question.correctAnswer) - 1;
  return (
    <>
      {correctPointCount > 0 && (
        <p className="text-muted">
          {correctPointCount === 1
            ? 'Point 1 is'
            : `Points 1 ${correctPointCount === 2 ? 'and' : 'to'} ${correctPointCount} are`}{' '}
          correct. For point {question.correctAnswer}:
        </p>
      )}
      <StepArithmetic row={question.row} options={question.setup.options} omittedLines={['point']} />
    </>
  );
}
