// Places labels near their anchors. All coordinates are in pixels, and y runs downward.
import {
  addScaledVector,
  type Box,
  clampToBox,
  computeDisplacement,
  computeDistance,
  expandBox,
  interpolatePositions,
  normalizeVector,
  type Vector2,
} from './geometry.ts';
import {
  createSegmentObstacle,
  crossesObstacle,
  intersectsObstacle,
  measureDistanceToBox,
  type Obstacle,
  OBSTACLE_COSTS,
} from './obstacles.ts';
import { estimateTextWidth } from './text-size.ts';

export interface Size {
  width: number;
  height: number;
}

export interface LabelRequest {
  text: string;
  /** The position that is labelled. */
  anchor: Vector2;
  /** Other positions that the label may point to instead, such as others along an arrow. */
  alternativeAnchors?: readonly Vector2[];
  /** The radius of the labelled mark. */
  radius?: number;
  /** The preferred direction from the anchor. It defaults to upward. */
  direction?: Vector2;
  /** Defaults to `estimateTextSize`. */
  size?: Size;
  /** The label is omitted if every position costs more. A cost is a distance in ems plus the obstacles' costs. */
  maxCost?: number;
  /** Returns an additional, non-negative cost for a label at `box`. */
  computeExtraCost?: (box: Box) => number;
}

export interface LabelPlacement {
  box: Box;
  /** The leader line from the labelled mark to `box`. It is null if they are adjacent. */
  leader: [Vector2, Vector2] | null;
}

interface LabelBounds {
  area: Box;
  em: number;
}

const UP = { x: 0, y: -1 };
const DIRECTION_COUNT = 16;
/** The gaps between a mark and its label that are tried. */
const GAPS_EM = [0.2, 0.6, 1.2, 2, 3, 4.5];
const MAX_GAP_WITHOUT_LEADER_EM = 0.7;
/** The minimum distance from a label to another label and to the edge of the area. */
const CLEARANCE_EM = 0.15;
const OPPOSITE_DIRECTION_COST = 0.7;
const LEADER_CROSSING_COSTS = { label: 8, mark: 2 };
const ALTERNATIVE_ANCHOR_COST = 0.15;

/**
 * Places `requests` in order, each at its lowest-cost position. A label is always inside `area`, and never covers
 * another label or an obstacle of infinite cost. A label that has no such position is omitted.
 */
export function layoutLabels<Request extends LabelRequest>(
  requests: readonly Request[],
  bounds: LabelBounds,
  obstacles: readonly Obstacle[],
): (Request & LabelPlacement)[] {
  const allObstacles = [...obstacles];
  return requests.flatMap((request) => {
    const placement = placeLabel(request, bounds, allObstacles);
    if (!placement) return [];
    allObstacles.push(...listLabelObstacles(placement, bounds.em));
    return [{ ...request, ...placement }];
  });
}

export function listLabelObstacles({ box, leader }: LabelPlacement, em: number): Obstacle[] {
  const boxObstacle = { box: expandBox(box, CLEARANCE_EM * em), cost: Infinity };
  return leader ? [boxObstacle, createSegmentObstacle(leader, 0.2 * em, OBSTACLE_COSTS.leader)] : [boxObstacle];
}

function placeLabel(request: LabelRequest, { area, em }: LabelBounds, obstacles: Obstacle[]): LabelPlacement | null {
  const { radius = 0, size = estimateTextSize(request.text, em), maxCost = Infinity, computeExtraCost } = request;
  const centerBounds = {
    left: area.left + size.width / 2 + CLEARANCE_EM * em,
    right: area.right - size.width / 2 - CLEARANCE_EM * em,
    bottom: area.bottom + size.height / 2 + CLEARANCE_EM * em,
    top: area.top - size.height / 2 - CLEARANCE_EM * em,
  };
  if (centerBounds.left > centerBounds.right || centerBounds.bottom > centerBounds.top) return null;

  let best: { cost: number; placement: LabelPlacement | null } = { cost: maxCost, placement: null };
  for (const { anchor, center, baseCost } of generateCandidates(request, size, centerBounds, em)) {
    const box = createCenteredBox(clampToBox(centerBounds, center), size);
    const gap = measureDistanceToBox(box, anchor) - radius;
    let cost = baseCost + gap / em;
    if (gap <= 0 || cost >= best.cost) continue;

    const leader = gap > MAX_GAP_WITHOUT_LEADER_EM * em ? createLeader(anchor, radius, box) : null;
    cost += computeExtraCost?.(box) ?? 0;
    for (const obstacle of obstacles) {
      if (intersectsObstacle(box, obstacle)) cost += obstacle.cost;
      else if (leader && crossesObstacle(leader, obstacle))
        cost += Math.min(obstacle.cost, LEADER_CROSSING_COSTS['box' in obstacle ? 'label' : 'mark']);
      if (cost >= best.cost) break;
    }
    if (cost < best.cost) best = { cost, placement: { box, leader } };
  }
  return best.placement;
}

/** Yields centres on rings around each anchor, and then on a grid over `centerBounds` for a crowded figure. */
function* generateCandidates(
  { anchor, alternativeAnchors = [], radius = 0, direction = UP }: LabelRequest,
  size: Size,
  centerBounds: Box,
  em: number,
): Generator<{ anchor: Vector2; center: Vector2; baseCost: number }> {
  const preferredAngle = Math.atan2(direction.y, direction.x);
  for (const gap of GAPS_EM) {
    for (const [anchorIndex, position] of [anchor, ...alternativeAnchors].entries()) {
      for (let directionIndex = 0; directionIndex < DIRECTION_COUNT; directionIndex++) {
        const rotation = (2 * Math.PI * directionIndex) / DIRECTION_COUNT;
        const unit = { x: Math.cos(preferredAngle + rotation), y: Math.sin(preferredAngle + rotation) };
        const edge = addScaledVector(position, unit, radius + gap * em);
        yield {
          anchor: position,
          center: {
            x: edge.x + computeAlignment(unit.x) * size.width,
            y: edge.y + computeAlignment(unit.y) * size.height,
          },
          baseCost:
            OPPOSITE_DIRECTION_COST * (1 - Math.abs(rotation / Math.PI - 1)) + ALTERNATIVE_ANCHOR_COST * anchorIndex,
        };
      }
    }
  }
  for (let x = centerBounds.left; x < centerBounds.right + em; x += em)
    for (let y = centerBounds.bottom; y < centerBounds.top + em; y += em)
      yield { anchor, center: { x, y }, baseCost: OPPOSITE_DIRECTION_COST };
}

/** Returns the offset of a label's centre from its nearest point, as a fraction of its size, for a direction's `component`. */
function computeAlignment(component: number): number {
  return Math.max(-1, Math.min(1, 2 * component)) / 2;
}

function createLeader(anchor: Vector2, radius: number, box: Box): [Vector2, Vector2] {
  const end = clampToBox(box, anchor);
  return [addScaledVector(anchor, normalizeVector(computeDisplacement(anchor, end)), radius), end];
}

/** If `isPadded`, the size includes the padding of a label that has a background. */
export function estimateTextSize(text: string, em: number, isPadded = false): Size {
  const width = estimateTextWidth(text, em);
  return isPadded ? { width: width + 0.8 * em, height: 1.55 * em } : { width, height: 1.1 * em };
}

/** Returns points about `spacing` apart on the segment `from`–`to`. */
export function sampleSegment(from: Vector2, to: Vector2, spacing: number): Vector2[] {
  const intervalCount = Math.max(1, Math.round(computeDistance(from, to) / spacing));
  return Array.from({ length: intervalCount + 1 }, (_, index) => interpolatePositions(from, to, index / intervalCount));
}

export function createCenteredBox({ x, y }: Vector2, { width, height }: Size): Box {
  return { left: x - width / 2, right: x + width / 2, bottom: y - height / 2, top: y + height / 2 };
}
