// The content of a worksheet and its answer key, independent of the output format.
import { getProblem } from '../../perceptron/problem.ts';
import type { Label } from '../../perceptron/perceptron.ts';
import type { Setup } from '../../perceptron/setup.ts';
import { formatSetupLines, formatSummaryLines, summarizeRun } from '../../notation/run-summary.ts';
import { type TraceRow, traceSteps, trainPerceptron } from '../../perceptron/trace.ts';
import { partitionBox } from '../../plot/boundary.ts';
import {
  computeBoundingBox,
  convertWeightsToLine,
  ORIGIN,
  convertToPosition,
  type Vector2,
} from '../../plot/geometry.ts';
import { fitViewport, formatTick } from '../../plot/viewport.ts';
import { FORMULAS } from '../../notation/formulas.ts';
import { formatRowCells } from '../run-table.ts';

export interface Worksheet {
  title: string;
  isAnswerKey: boolean;
  introLines: string[];
  figure: WorksheetFigure;
  rows: TraceRow[];
  closingLines: string[];
}

/** Lengths are in typographic points, and y increases down the page. */
export interface WorksheetFigure {
  width: number;
  height: number;
  grid: GridLine[];
  markers: { position: Vector2; label: Label; name: FigureText }[];
  markerRadius: number;
  boundaryLine: [Vector2, Vector2] | null;
}

interface GridLine {
  endpoints: [Vector2, Vector2];
  isAxis: boolean;
  tick: FigureText;
}

export interface FigureText extends Vector2 {
  text: string;
  anchor: 'start' | 'middle' | 'end';
}

/** Points are numbered as they are on screen. */
const FIRST_POINT_NUMBER = 1;

/** The number of columns that are prefilled for the student: t, i, x and y. */
const PREFILLED_COLUMN_COUNT = 4;

/** On a student's worksheet, the cells after the prefilled columns are blank. */
export function formatWorksheetRows(
  { rows, isAnswerKey }: Worksheet,
  formatMath: (text: string) => string,
): { cells: string[]; isEpochEnd: boolean }[] {
  return rows.map((row, index) => ({
    cells: formatRowCells(row, formatMath, FIRST_POINT_NUMBER).map((cell, columnIndex) =>
      isAnswerKey || columnIndex < PREFILLED_COLUMN_COUNT ? cell : '',
    ),
    isEpochEnd: rows[index + 1]?.i === 0,
  }));
}

const CANVAS = { width: 300, height: 210, em: 7 };
const MAX_ROWS = 60;
const MAX_NUMBERED_POINTS = 20;

/** The student's table has one more epoch than the run needs, so that its length does not leak the answer. */
function buildWorksheetPair(setup: Setup): { worksheet: Worksheet; answerKey: Worksheet } {
  const problem = getProblem(setup);
  const summary = summarizeRun(problem, trainPerceptron(problem));
  const { name, points } = setup.dataset;
  const { bias, maxEpochs } = setup.options;
  const stepCount = summary.epochs * points.length;
  const listRowsUpTo = (endStep: number): TraceRow[] => [
    ...traceSteps(problem, problem.initialWeights, 0, Math.min(endStep, MAX_ROWS)),
  ];

  const introLines = [
    ...formatSetupLines(setup),
    `An update is ${FORMULAS.weightUpdate}${bias ? ` and ${FORMULAS.biasUpdate}` : ''}. Circles are +1 and squares are −1${points.length <= MAX_NUMBERED_POINTS ? ', each marked with its i' : ''}.`,
  ];
  const instructions =
    stepCount > MAX_ROWS
      ? `Fill in the first ${MAX_ROWS} steps.`
      : `Fill in the table until a whole epoch passes without an update${summary.converged ? '' : ', or the rows run out'}.`;
  const rows = listRowsUpTo(stepCount);
  const finalWeights = rows.at(-1)?.after ?? summary.weights;
  return {
    worksheet: {
      title: `Perceptron worksheet: ${name}`,
      isAnswerKey: false,
      introLines: [...introLines, `${instructions} Then draw the last line.`],
      figure: buildFigure(setup, null),
      rows: listRowsUpTo(Math.min(summary.epochs + 1, maxEpochs) * points.length),
      closingLines: [],
    },
    answerKey: {
      title: `Answer key: ${name}`,
      isAnswerKey: true,
      introLines,
      figure: buildFigure(setup, convertWeightsToLine(finalWeights)),
      rows,
      closingLines: [
        ...(stepCount > MAX_ROWS ? [`The table and the line stop after ${MAX_ROWS} steps. The whole run:`] : []),
        ...formatSummaryLines(summary, setup),
      ],
    },
  };
}

function buildFigure(
  { dataset: { points } }: Setup,
  line: ReturnType<typeof convertWeightsToLine> | null,
): WorksheetFigure {
  const { area, visibleBox, toPixels, toPointPixels, xTicks, yTicks } = fitViewport(
    computeBoundingBox([ORIGIN, ...points.map(convertToPosition)]),
    CANVAS,
  );
  const boundary = line && partitionBox(visibleBox, line).boundary;
  const isNumbered = points.length <= MAX_NUMBERED_POINTS;
  const markerRadius = isNumbered ? 3.5 : 1.6;
  return {
    ...CANVAS,
    markerRadius,
    boundaryLine:
      boundary?.type === 'visible' ? [toPixels(boundary.endpoints[0]), toPixels(boundary.endpoints[1])] : null,
    markers: points.map((point, i) => {
      const position = toPointPixels(point);
      const text = isNumbered ? String(i + FIRST_POINT_NUMBER) : '';
      return {
        position,
        label: point[2],
        name: { x: position.x + markerRadius + 1.5, y: position.y - markerRadius - 2, text, anchor: 'start' },
      };
    }),
    grid: [
      ...xTicks.map((value): GridLine => {
        const { x } = toPixels({ x: value, y: 0 });
        return {
          isAxis: value === 0,
          endpoints: [
            { x, y: area.bottom },
            { x, y: area.top },
          ],
          tick: { x, y: area.top + CANVAS.em, text: formatTick(value, xTicks), anchor: 'middle' },
        };
      }),
      ...yTicks.map((value): GridLine => {
        const { y } = toPixels({ x: 0, y: value });
        return {
          isAxis: value === 0,
          endpoints: [
            { x: area.left, y },
            { x: area.right, y },
          ],
          tick: { x: area.left - 2, y, text: formatTick(value, yTicks), anchor: 'end' },
        };
      }),
    ],
  };
}

/** All worksheets precede all answer keys, so that one range of pages can be distributed to students. */
export function buildBooklet(setups: readonly Setup[], part: 'both' | 'worksheet' | 'key' = 'both'): Worksheet[] {
  const pairs = setups.map(buildWorksheetPair);
  return [
    ...(part === 'key' ? [] : pairs.map(({ worksheet }) => worksheet)),
    ...(part === 'worksheet' ? [] : pairs.map(({ answerKey }) => answerKey)),
  ];
}
