// Lays out the text labels of a run's plot. All coordinates are in pixels.
import { FORMULAS } from '../notation/formulas.ts';
import { formatLabel, formatPair, formatPoint, formatShortNumber } from '../notation/notation.ts';
import type { PointText } from '../perceptron/setup.ts';
import { partitionBox } from './boundary.ts';
import {
  addScaledVector,
  computeBoundingBox,
  computeCenter,
  computeCrossProduct,
  computeDisplacement,
  computeDistance,
  convertWeightsToLine,
  findRayExit,
  hasLine,
  interpolatePositions,
  type Line,
  scaleVector,
  type Vector2,
} from './geometry.ts';
import { estimateTextSize, type LabelPlacement, type LabelRequest, layoutLabels } from './labels.ts';
import {
  createDiscObstacle,
  createSegmentObstacle,
  listLineObstacles,
  listPointObstacles,
  type Obstacle,
  OBSTACLE_COSTS,
} from './obstacles.ts';
import { getEmphasizedPoint, type PlotContent } from './plot-content.ts';
import type { Viewport } from './viewport.ts';
import { layoutWeightArrows, type Segment } from './weight-arrows.ts';

export interface AnnotationRequest extends LabelRequest {
  role: 'note' | 'point' | 'nextPoint' | 'weights' | 'previousWeights' | 'update';
  /** The class of the point that gives the label its colour. */
  label?: PointText[2];
  /** An arrow that belongs to a note. */
  pointer?: Segment;
}

export type Annotation = AnnotationRequest & LabelPlacement;

/** A point's label omits the coordinates if it would span more than this fraction of the plot. */
const MAX_POINT_LABEL_WIDTH_RATIO = 0.62;
/** A label that is not essential is omitted at a higher cost, so that it never covers a point, an arrow or the line. */
const MAX_OPTIONAL_LABEL_COST = OBSTACLE_COSTS.line;

/** Returns the obstacles for the marks of a plot. No label may cover the ring of a point. */
export function listMarkObstacles(plotContent: PlotContent, viewport: Viewport, arrowScale: number): Obstacle[] {
  const { dataset, weights, previousLines, lastPoint, nextPoint } = plotContent;
  const { em, ringRadius, toPointPixels } = viewport;
  const arrows = layoutWeightArrows(plotContent, viewport, arrowScale);
  return [
    ...[lastPoint, nextPoint].flatMap((point) =>
      point ? [createDiscObstacle(toPointPixels(point), ringRadius + 0.1 * em)] : [],
    ),
    ...[arrows.weights, ...Object.values(arrows.sum ?? {})].map((arrow) =>
      createSegmentObstacle(arrow, 0.4 * em, OBSTACLE_COSTS.arrow),
    ),
    ...listLineObstacles(convertWeightsToLine(weights), viewport, OBSTACLE_COSTS.line),
    ...previousLines.flatMap((line) =>
      listLineObstacles(convertWeightsToLine(line), viewport, OBSTACLE_COSTS.previousLine / previousLines.length),
    ),
    ...listPointObstacles(dataset.points, viewport),
  ];
}

/** `obstacles` are those of `listMarkObstacles`, and of any other layer. */
export function layoutAnnotations(
  plotContent: PlotContent,
  viewport: Viewport,
  arrowScale: number,
  obstacles: readonly Obstacle[],
): Annotation[] {
  const { dataset, weights, lastPoint, nextPoint, hidesNumbers } = plotContent;
  const { area, em, ringRadius, toPointPixels } = viewport;

  function requestPointLabel(role: 'point' | 'nextPoint', point: PointText): AnnotationRequest {
    const anchor = toPointPixels(point);
    const classText = `y = ${formatLabel(point[2])}`;
    const [fullText, shortText] =
      role === 'point'
        ? [formatPoint(formatShortNumber, point), classText]
        : [`next: ${formatPair(formatShortNumber, point)}`, 'next'];
    const isTooWide =
      estimateTextSize(fullText, em, true).width > MAX_POINT_LABEL_WIDTH_RATIO * (area.right - area.left);
    const text = hidesNumbers || isTooWide ? shortText : fullText;
    return {
      role,
      text,
      label: point[2],
      anchor,
      radius: ringRadius + 0.1 * em,
      direction: computeDisplacement(computeCenter(area), anchor),
      size: estimateTextSize(text, em, role === 'point'),
    };
  }

  const emphasizedPoint = getEmphasizedPoint(plotContent);
  const [weightsLabel, updateLabel, previousWeightsLabel] = requestArrowLabels(plotContent, viewport, arrowScale);
  const note = requestBoundaryNote(convertWeightsToLine(weights), dataset.points, viewport);
  // Short labels come first: they are ambiguous unless adjacent, whereas a point's label can have a leader line.
  const requests = [
    weightsLabel,
    updateLabel,
    emphasizedPoint && requestPointLabel('point', emphasizedPoint),
    note,
    previousWeightsLabel,
    lastPoint && nextPoint && requestPointLabel('nextPoint', nextPoint),
  ].filter((request) => !!request);
  const pointerObstacles = note?.pointer ? [createSegmentObstacle(note.pointer, 0.3 * em)] : [];
  return layoutLabels(requests, viewport, [...pointerObstacles, ...obstacles]);
}

/** Returns the labels of w, ηyx and the previous w. An arrow that is absent or too short has none. */
function requestArrowLabels(
  plotContent: PlotContent,
  viewport: Viewport,
  arrowScale: number,
): (AnnotationRequest | null)[] {
  const { em } = viewport;
  const { weights, sum } = layoutWeightArrows(plotContent, viewport, arrowScale);
  const [origin, tip] = weights;
  const weightsLabel: AnnotationRequest | null = hasLine(plotContent.weights)
    ? {
        role: 'weights',
        text: arrowScale === 1 ? 'w' : `w × ${arrowScale}`,
        anchor: tip,
        alternativeAnchors: [0.8, 0.6, 0.4].map((fraction) => interpolatePositions(origin, tip, fraction)),
        radius: 0.2 * em,
        direction: computeDisplacement(origin, tip),
      }
    : null;
  if (!sum) return [weightsLabel];

  /** Labels a side of the vector triangle, away from `oppositeVertex`. */
  function requestSideLabel(
    [from, to]: Segment,
    oppositeVertex: Vector2,
    request: Omit<AnnotationRequest, 'anchor'>,
  ): AnnotationRequest | null {
    if (computeDistance(from, to) < 0.5 * em) return null;
    const side = computeDisplacement(from, to);
    const orientation = computeCrossProduct(side, computeDisplacement(from, oppositeVertex)) > 0 ? 1 : -1;
    return {
      ...request,
      anchor: interpolatePositions(from, to, 0.5),
      alternativeAnchors: [0.7, 0.3, 0.9].map((fraction) => interpolatePositions(from, to, fraction)),
      radius: 0.15 * em,
      direction: { x: orientation * side.y, y: -orientation * side.x },
    };
  }

  return [
    // With an update, the tip of w is also the tip of ηyx, so a label there would be ambiguous.
    weightsLabel && (requestSideLabel(weights, sum.change[0], weightsLabel) ?? weightsLabel),
    requestSideLabel(sum.change, origin, {
      role: 'update',
      text: FORMULAS.weightChange,
      label: plotContent.update?.point[2],
    }),
    requestSideLabel(sum.previousWeights, tip, {
      role: 'previousWeights',
      text: 'previous w',
      maxCost: MAX_OPTIONAL_LABEL_COST,
    }),
  ];
}

/** Returns a note if `line` does not exist or is outside the view. */
export function requestBoundaryNote(
  line: Line,
  points: readonly PointText[],
  { area, em, visibleBox, toPointPixels }: Viewport,
  outsideText = 'The line is this way',
): AnnotationRequest | null {
  const { boundary } = partitionBox(visibleBox, line);
  if (boundary.type === 'visible') return null;
  if (boundary.type === 'none') {
    // The note is at the upper or the lower edge, whichever is further from the points.
    const pointBounds = computeBoundingBox(points.map(toPointPixels));
    const isAbove = pointBounds.bottom - area.bottom > area.top - pointBounds.top;
    const text = `No line: ${FORMULAS.zeroWeights}`;
    return {
      role: 'note',
      text,
      size: estimateTextSize(text, em, true),
      anchor: { x: computeCenter(area).x, y: isAbove ? area.bottom : area.top },
      radius: 0.3 * em,
      direction: { x: 0, y: isAbove ? 1 : -1 },
    };
  }
  const outward = { x: boundary.direction.x, y: -boundary.direction.y };
  const head = addScaledVector(findRayExit(area, outward), outward, -0.2 * em);
  const tail = addScaledVector(head, outward, -1.6 * em);
  return {
    role: 'note',
    text: outsideText,
    size: estimateTextSize(outsideText, em, true),
    anchor: tail,
    radius: 0.1 * em,
    direction: scaleVector(outward, -1),
    pointer: [tail, head],
  };
}
