// The points that a student chooses among, as layers of a plot.
import type { MouseEvent, ReactNode } from 'react';
import type { Line } from '#lib/plot/geometry.ts';
import { findTappedMark } from '#lib/plot/hit-test.ts';
import type { Obstacle } from '#lib/plot/obstacles.ts';
import { computeNumberDiameter, layoutPointNumbers, type NumberedMark } from '#lib/plot/point-numbers.ts';
import type { Viewport } from '#lib/plot/viewport.ts';
import {
  getPointByVisitNumber,
  listUpcomingPoints,
  NO_MISTAKE,
  type NextMistakeData,
} from '#lib/questions/next-mistake/next-mistake.ts';
import { LegendEntry } from '#app/_features/plot/legend.tsx';
import { getPointerPosition, PointerOverlay } from '#app/_features/plot/pointer-overlay.tsx';
import { PointNumbers } from '#app/_features/plot/point-numbers.tsx';
import { Circle } from '#app/_features/plot/shapes.tsx';
import type { QuestionFigureProps } from '../question-view.ts';

export type CandidateProps = Omit<QuestionFigureProps<NextMistakeData>, 'className'>;

/** The maximum distance from a tap to the point or number that it selects. */
const MAX_TAP_DISTANCE_EM = 2.5;
/** After the reveal, a larger set keeps only the numbers that the result mentions. */
const MAX_NUMBERS_AFTER_REVEAL = 10;
const POPULAR_ANSWER_COUNT = 3;
/** The radius that the most popular answer adds to its point's mark. */
const MAX_VOTE_RADIUS_EM = 1.5;

export function layoutCandidates(
  { question, answerControls, answerCounts = [] }: CandidateProps,
  viewport: Viewport,
  line: Line,
  obstacles: readonly Obstacle[],
): NumberedMark[] {
  const candidates = [...listUpcomingPoints(question)];
  const popularAnswers = answerCounts.toSorted(([, p], [, q]) => q - p).slice(0, POPULAR_ANSWER_COUNT);
  const mentionedAnswers = [
    question.correctAnswer,
    answerControls?.choice,
    ...popularAnswers.map(([choice]) => choice),
  ];
  const showsAll = question.correctAnswer === undefined || candidates.length <= MAX_NUMBERS_AFTER_REVEAL;
  return layoutPointNumbers(
    candidates.filter(([visitNumber]) => showsAll || mentionedAnswers.includes(visitNumber)),
    viewport,
    { diameter: computeNumberDiameter(viewport, candidates.length), line, obstacles },
  );
}

/** The numbers of `marks`. While the vote is open, a tap on a number or on its point answers the question. */
export function CandidateNumbers({
  question,
  answerControls,
  marks,
  viewport,
}: CandidateProps & { marks: NumberedMark[]; viewport: Viewport }): ReactNode {
  function handleTap(event: MouseEvent<SVGElement>): void {
    const mark = findTappedMark(marks, getPointerPosition(event), {
      radius: viewport.markRadius,
      maxDistance: MAX_TAP_DISTANCE_EM * viewport.em,
    });
    if (mark) answerControls?.onAnswer(mark.visitNumber);
  }

  return (
    <>
      <PointNumbers
        marks={marks}
        markRadius={viewport.markRadius}
        selectedVisitNumber={answerControls?.choice}
        correctVisitNumber={question.correctAnswer}
      />
      {answerControls?.isClosed === false && <PointerOverlay viewport={viewport} onClick={handleTap} />}
    </>
  );
}

/** A translucent circle on each point, whose area and opacity increase with the point's vote count. */
export function VoteHeatmap({
  question,
  answerCounts = [],
  viewport,
}: CandidateProps & { viewport: Viewport }): ReactNode {
  const { em, markRadius, toPointPixels } = viewport;
  const maxCount = Math.max(1, ...answerCounts.map(([, count]) => count));
  return answerCounts.map(
    ([visitNumber, count]) =>
      visitNumber !== NO_MISTAKE && (
        <Circle
          key={visitNumber}
          center={toPointPixels(getPointByVisitNumber(visitNumber, question))}
          r={Math.hypot(markRadius, Math.sqrt(count / maxCount) * MAX_VOTE_RADIUS_EM * em) + 0.1 * em}
          opacity={0.18 + (0.17 * count) / maxCount}
          className="fill-secondary"
        />
      ),
  );
}

export function VotesLegendEntry({ isHidden }: { isHidden?: boolean }): ReactNode {
  return (
    <LegendEntry isHidden={isHidden} icon={<circle cx={8} cy={8} r={8} className="fill-secondary/40" />}>
      votes
    </LegendEntry>
  );
}
