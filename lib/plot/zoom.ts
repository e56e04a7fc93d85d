// A magnified view of a few points, with an overview of the whole plot in its upper left corner.
import type { Label } from '../perceptron/perceptron.ts';
import type { PointText } from '../perceptron/setup.ts';
import { computeActivationAtPosition, partitionBox, projectOntoLine } from './boundary.ts';
import {
  type Box,
  computeBoundingBox,
  computeCenter,
  computeDistance,
  computeLength,
  convertToPosition,
  expandBox,
  type Line,
  listCorners,
  ORIGIN,
  type Vector2,
} from './geometry.ts';
import type { LabelRequest } from './labels.ts';
import type { Viewport } from './viewport.ts';

/** The overview's width and height, as a fraction of the plotting area's. */
const OVERVIEW_RATIO = 0.38;
const OVERVIEW_MARGIN_EM = 0.3;
/** The space that is added for the overview, as a fraction of the points' width or height. */
const RESERVED_RATIO = 0.8;
/** Limits the magnification of points that coincide. It is a fraction of the dataset's extent. */
const MIN_EXTENT_RATIO = 0.02;
/** The view includes the line if it is within this multiple of the points' extent from their centre. */
const MAX_LINE_DISTANCE_RATIO = 1.2;

const MARK_RADIUS_EM = { min: 0.34, max: 0.55 };

function measureExtent({ left, right, bottom, top }: Box): number {
  return Math.max(right - left, top - bottom);
}

/** Returns the factor by which a view of only `points` would magnify `box`. */
export function computeMagnification(points: readonly PointText[], box: Box): number {
  return measureExtent(box) / measureExtent(computeBoundingBox(points.map(convertToPosition)));
}

/**
 * Returns the region to magnify, in data coordinates. It depends only on `points` and `line`, which a question
 * displays, so it cannot leak the answer.
 */
export function computeZoomBox(points: readonly PointText[], line: Line, datasetExtent: number): Box {
  const pointBox = computeBoundingBox(points.map(convertToPosition), MIN_EXTENT_RATIO * datasetExtent);
  const center = computeCenter(pointBox);
  const nearestOnLine = computeLength(line.w) > 0 ? projectOntoLine(line, center) : center;
  const isLineNear = computeDistance(center, nearestOnLine) <= MAX_LINE_DISTANCE_RATIO * measureExtent(pointBox);
  const box = computeBoundingBox([...listCorners(pointBox), isLineNear ? nearestOnLine : center]);

  // The space for the overview is added along the shorter side, where it reduces the magnification least.
  const [width, height] = [box.right - box.left, box.top - box.bottom];
  return width > height
    ? { ...box, top: box.top + RESERVED_RATIO * height }
    : { ...box, left: box.left - RESERVED_RATIO * width };
}

/** Returns `viewport` with marks that are as large as the distances between `points` allow. */
export function enlargeMarks(viewport: Viewport, points: readonly PointText[]): Viewport {
  const { em, emphasizedRadius, ringRadius, toPointPixels } = viewport;
  const positions = points.map(toPointPixels);
  const distances = positions.flatMap((p, index) => positions.slice(index + 1).map((q) => computeDistance(p, q)));
  const markRadius = Math.max(
    MARK_RADIUS_EM.min * em,
    Math.min(MARK_RADIUS_EM.max * em, ...distances.map((distance) => 0.48 * distance)),
  );
  const growth = Math.max(0, markRadius - emphasizedRadius);
  return { ...viewport, markRadius, emphasizedRadius: emphasizedRadius + growth, ringRadius: ringRadius + growth };
}

/** Returns the overview's area in pixels. */
export function computeOverviewArea({ area, em }: Viewport): Box {
  const { left, right, bottom, top } = area;
  const box = {
    left,
    right: left + OVERVIEW_RATIO * (right - left),
    bottom,
    top: bottom + OVERVIEW_RATIO * (top - bottom),
  };
  return expandBox(box, -OVERVIEW_MARGIN_EM * em);
}

/** Requests a label inside each side of `line` that is in view. It replaces w, whose origin a magnified view omits. */
export function requestSideLabels(
  line: Line,
  { visibleBox, toPixels, toPosition }: Viewport,
  formatText: (label: Label) => string,
): (LabelRequest & { label: Label })[] {
  const { positive, negative, boundary } = partitionBox(visibleBox, line);
  if (boundary.type === 'none') return [];
  return ([1, -1] as const).flatMap((label) => {
    const polygon = label === 1 ? positive : negative;
    if (polygon.length < 3) return [];
    const computeDepth = (position: Vector2): number => label * computeActivationAtPosition(line, position);
    // The corner that is furthest from the line is the least likely to be read as the other side.
    const [anchor = ORIGIN, ...alternativeAnchors] = polygon
      .filter((vertex) => computeDepth(vertex) > 0)
      .sort((p, q) => computeDepth(q) - computeDepth(p))
      .map(toPixels);
    return {
      label,
      text: formatText(label),
      anchor,
      alternativeAnchors,
      radius: 1,
      computeExtraCost: (box: Box) =>
        listCorners(box).every((corner) => computeDepth(toPosition(corner)) > 0) ? 0 : Infinity,
    };
  });
}
