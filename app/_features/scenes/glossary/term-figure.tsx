// A schematic for each glossary term. It has no scale, and never uses the room's data.
import clsx from 'clsx';
import type { ReactNode } from 'react';
import { FORMULAS } from '#lib/notation/formulas.ts';
import { SCHEMATIC_LABELS } from '#lib/notation/diagram-symbols.ts';
import type { Label } from '#lib/perceptron/perceptron.ts';
import type { TermId } from '#lib/scenes/glossary/glossary.ts';
import type { CanvasSize } from '#lib/plot/viewport.ts';
import type { Vector2 } from '#lib/plot/geometry.ts';
import { ResponsiveSvg } from '#app/_features/plot/coordinate-plane.tsx';
import {
  Arrow,
  Circle,
  ClassMarker,
  DEFAULT_STROKE,
  formatSvgPoints,
  PlotLabel,
  Polyline,
  PREVIOUS_LINE_STROKE,
  type StrokeStyle,
} from '#app/_features/plot/shapes.tsx';
import { NetworkDiagram } from './network-diagram.tsx';

/** Coordinates within ±`HALF_WIDTH` and ±`HALF_HEIGHT`, with y upward. */
type Position = [x: number, y: number];
type SchematicPoint = [...Position, label: Label];

const HALF_WIDTH = 9;
const HALF_HEIGHT = 4;

/** The line x + y/2 = 0 has the largest margin on these points, which (2.2, −1.4) attains. (3, 2.4) is the longest. */
const POINTS: SchematicPoint[] = [
  [2.2, -1.4, 1],
  [-2.2, 1.4, -1],
  [3, 2.4, 1],
  [-0.2, -2.6, -1],
  [1.1, 2.8, 1],
  [-3.2, -1.4, -1],
  [3.5, -0.2, 1],
  [-3.4, 0.4, -1],
];
const EPOCH_POINTS = ([1, -1, -1, 1, -1] as const).map((y, index): SchematicPoint => [3 * index - 6, 1, y]);
const XOR_POINTS: SchematicPoint[] = [
  [-2.5, -2.5, -1],
  [2.5, 2.5, -1],
  [-2.5, 2.5, 1],
  [2.5, -2.5, 1],
];
const LENGTH_STROKE: StrokeStyle = { width: 0.16, className: 'stroke-secondary' };

interface Painter {
  /** Draws the line x + `slant`·y = 0, and tints its sides. */
  drawBoundary: (slant: number) => ReactNode;
  drawPoints: (points: SchematicPoint[]) => ReactNode;
  drawPath: (positions: Position[], strokeStyle: StrokeStyle) => ReactNode;
  drawArrow: (from: Position, to: Position, className: string) => ReactNode;
  drawCircle: (center: Position, radius: number, className: string) => ReactNode;
  drawLabel: (position: Position, text: string, className: string) => ReactNode;
}

function createPainter({ width, height, em }: CanvasSize): Painter {
  const scale = Math.min(width / 2 / HALF_WIDTH, height / 2 / HALF_HEIGHT);
  const toPixels = ([x, y]: Position | SchematicPoint): Vector2 => ({
    x: width / 2 + scale * x,
    y: height / 2 - scale * y,
  });
  return {
    drawBoundary(slant) {
      const ends = [height / 2 / scale, -height / 2 / scale].map((y) => toPixels([-slant * y, y]));
      const formatSide = (x: number): string =>
        formatSvgPoints([...ends, ...ends.toReversed().map(({ y }) => ({ x, y }))]);
      return (
        <>
          <polygon points={formatSide(width)} className="fill-positive/10" />
          <polygon points={formatSide(0)} className="fill-negative/10" />
          <Polyline points={ends} {...DEFAULT_STROKE} />
        </>
      );
    },
    drawPoints: (points) =>
      points.map((point, index) => (
        <ClassMarker key={index} position={toPixels(point)} label={point[2]} radius={0.28 * scale} />
      )),
    drawPath: (positions, strokeStyle) => <Polyline points={positions.map(toPixels)} {...strokeStyle} />,
    drawArrow: (from, to, className) => (
      <Arrow from={toPixels(from)} to={toPixels(to)} width={em / 6} className={className} />
    ),
    drawCircle: (center, radius, className) => (
      <Circle center={toPixels(center)} r={radius * scale} fill="none" strokeWidth="0.1em" className={className} />
    ),
    drawLabel: (position, text, className) => (
      <PlotLabel position={toPixels(position)} strokeWidth={0} className={clsx('font-bold', className)}>
        {text}
      </PlotLabel>
    ),
  };
}

interface Schematic {
  description: string;
  draw: (painter: Painter) => ReactNode[];
}

const drawMargin = ({ drawPath, drawLabel }: Painter): ReactNode[] => [
  drawPath(
    [
      [1, -2],
      [2.2, -1.4],
    ],
    LENGTH_STROKE,
  ),
  drawLabel([1.3, -1], SCHEMATIC_LABELS.margin, 'fill-secondary'),
  drawLabel([6.3, -3.3], 'without a bias', 'fill-muted text-figure font-normal!'),
];

const SCHEMATICS: Record<Exclude<TermId, 'network' | 'backpropagation'>, Schematic> = {
  activation: {
    description: 'The activation is positive on the +1 side of a line, and negative on the −1 side.',
    draw: ({ drawBoundary, drawPoints, drawLabel }) => [
      drawBoundary(0.5),
      drawPoints(POINTS),
      drawLabel([6.5, 0], SCHEMATIC_LABELS.positiveSide, 'fill-positive'),
      drawLabel([-6.5, 0], SCHEMATIC_LABELS.negativeSide, 'fill-negative-text'),
    ],
  },
  boundary: {
    description: 'A line, and the vector w at a right angle to it.',
    draw: ({ drawBoundary, drawPath, drawArrow, drawLabel }) => [
      drawBoundary(0.5),
      drawPath(
        [
          [0.6, 0.3],
          [0.3, 0.9],
          [-0.3, 0.6],
        ],
        { width: 0.08, className: 'stroke-muted' },
      ),
      drawArrow([0, 0], [4, 2], 'text-accent'),
      drawLabel([4.8, 2.4], SCHEMATIC_LABELS.weights, 'fill-accent'),
      drawLabel([-0.7, -2.8], SCHEMATIC_LABELS.boundary, 'fill-foreground'),
    ],
  },
  'update-rule': {
    description: 'Adding a misclassified +1 point to w turns the line, so that the point is on the +1 side.',
    draw: ({ drawBoundary, drawPath, drawPoints, drawArrow, drawLabel }) => [
      drawBoundary(0.3),
      drawPath(
        [
          [-2, -4],
          [2, 4],
        ],
        PREVIOUS_LINE_STROKE,
      ),
      drawPoints([[0.5, 3.35, 1]]),
      drawArrow([0, 0], [4, -2], 'text-muted'),
      drawArrow([4, -2], [4.5, 1.35], 'text-positive'),
      drawArrow([0, 0], [4.5, 1.35], 'text-accent'),
      drawLabel([-0.3, 3.35], SCHEMATIC_LABELS.point, 'fill-positive'),
      drawLabel([4.4, -2.8], `previous ${SCHEMATIC_LABELS.weights}`, 'fill-muted'),
      drawLabel([5.5, -0.4], FORMULAS.weightChange, 'fill-positive'),
      drawLabel([4.6, 2.1], `new ${SCHEMATIC_LABELS.weights}`, 'fill-accent'),
    ],
  },
  epoch: {
    description: 'Five points are visited in order, and then the next epoch starts at the first.',
    draw: ({ drawPoints, drawPath, drawArrow, drawLabel }) => [
      drawPoints(EPOCH_POINTS),
      ...EPOCH_POINTS.map(([x], index) => drawLabel([x, 2.2], String(index + 1), 'fill-foreground')),
      ...EPOCH_POINTS.slice(1).map(([x, y]) => drawArrow([x - 2.4, y], [x - 0.6, y], 'text-foreground')),
      drawPath(
        [
          [6, 0.4],
          [6, -1.5],
          [-6, -1.5],
        ],
        { width: 1 / 6, className: 'stroke-accent' },
      ),
      drawArrow([-6, -1.5], [-6, 0.4], 'text-accent'),
      drawLabel([0, -2.4], 'next epoch', 'fill-accent'),
    ],
  },
  separability: {
    description: 'A line has all +1 points on one side, and all −1 points on the other.',
    draw: ({ drawBoundary, drawPoints }) => [drawBoundary(0.5), drawPoints(POINTS)],
  },
  margin: {
    description: 'The margin is the perpendicular distance from the line to the nearest point.',
    draw: (painter) => [painter.drawBoundary(0.5), ...drawMargin(painter), painter.drawPoints(POINTS)],
  },
  theorem: {
    description: 'A circle of radius R around the origin contains every point, and none is nearer to the line than γ.',
    draw: (painter) => [
      painter.drawBoundary(0.5),
      painter.drawCircle([0, 0], Math.hypot(3, 2.4), 'stroke-muted'),
      painter.drawPath(
        [
          [0, 0],
          [3, 2.4],
        ],
        { ...LENGTH_STROKE, className: 'stroke-muted' },
      ),
      painter.drawLabel([1.9, 0.7], SCHEMATIC_LABELS.radius, 'fill-foreground'),
      ...drawMargin(painter),
      painter.drawPoints(POINTS),
    ],
  },
  xor: {
    description: 'The +1 points are on one diagonal of a square, and the −1 points on the other.',
    draw: ({ drawPath, drawPoints, drawLabel }) => [
      drawPath(
        [
          [-2.5, -2.5],
          [2.5, 2.5],
        ],
        { width: 0.16, className: 'stroke-negative' },
      ),
      drawPath(
        [
          [-2.5, 2.5],
          [2.5, -2.5],
        ],
        { width: 0.16, className: 'stroke-positive' },
      ),
      drawPoints(XOR_POINTS),
      ...XOR_POINTS.map(([x, y, label]) =>
        drawLabel(
          [1.7 * x, y],
          `(${Number(x > 0)}, ${Number(y > 0)})`,
          label === 1 ? 'fill-positive' : 'fill-negative-text',
        ),
      ),
    ],
  },
};

export function TermFigure({ termId, className }: { termId: TermId; className: string }): ReactNode {
  if (termId === 'network' || termId === 'backpropagation')
    return <NetworkDiagram isBackward={termId === 'backpropagation'} className={className} />;
  const { description, draw } = SCHEMATICS[termId];
  return (
    <ResponsiveSvg
      label={description}
      className={clsx('overflow-hidden rounded-xl bg-card text-figure @3xl:text-lead', className)}
    >
      {(canvas) => draw(createPainter(canvas)).map((layer, index) => <g key={index}>{layer}</g>)}
    </ResponsiveSvg>
  );
}
