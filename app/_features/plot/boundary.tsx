import { type ReactNode, useMemo } from 'react';
import { partitionBox, projectOntoLine } from '#lib/plot/boundary.ts';
import {
  addScaledVector,
  computeDisplacement,
  containsPoint,
  type Line,
  ORIGIN,
  normalizeVector,
  interpolateLines,
  convertWeightsToLine,
} from '#lib/plot/geometry.ts';
import type { Viewport } from '#lib/plot/viewport.ts';
import type { WeightsText } from '#lib/perceptron/setup.ts';
import { useEasedValue } from '#app/_browser/use-eased-value.ts';
import { PREVIOUS_LINE_STROKE, DEFAULT_STROKE, type StrokeStyle, formatSvgPoints, Polyline } from './shapes.tsx';

interface LineProps {
  line: Line;
  viewport: Viewport;
}

/** Fills each side of `line` with the colour of the class that is predicted there. */
export function HalfPlanes({ line, viewport: { visibleBox, toPixels } }: LineProps): ReactNode {
  const { positive, negative } = partitionBox(visibleBox, line);
  return (
    <>
      <polygon points={formatSvgPoints(positive.map(toPixels))} className="fill-positive/10" />
      <polygon points={formatSvgPoints(negative.map(toPixels))} className="fill-negative/10" />
    </>
  );
}

/** The segment of `line` that is inside the viewport. */
export function ClippedLine({
  line,
  viewport,
  strokeStyle = DEFAULT_STROKE,
}: LineProps & { strokeStyle?: StrokeStyle }): ReactNode {
  const segment = viewport.clipLine(line);
  return segment && <Polyline points={segment} {...strokeStyle} />;
}

export function PreviousLines({
  weightsList,
  viewport,
}: {
  weightsList: WeightsText[];
  viewport: Viewport;
}): ReactNode {
  return weightsList.map((weights) => (
    <ClippedLine
      key={weights.join()}
      line={convertWeightsToLine(weights)}
      strokeStyle={PREVIOUS_LINE_STROKE}
      viewport={viewport}
    />
  ));
}

/** The decision boundary, with a right-angle marker where the direction of w meets it. */
export function DecisionBoundary({ line, viewport: { visibleBox, toPixels, clipLine, em } }: LineProps): ReactNode {
  const segment = clipLine(line);
  if (!segment) return null;

  const originProjection = projectOntoLine(line, ORIGIN);
  const corner = toPixels(originProjection);
  const normal = normalizeVector(computeDisplacement(toPixels(ORIGIN), toPixels(line.w)));
  // The marker is on the side from which w, or its dashed extension, meets the line.
  const normalCorner = addScaledVector(corner, normal, (line.b < 0 ? -0.7 : 0.7) * em);
  const tangentOffset = { x: -normal.y * 0.7 * em, y: normal.x * 0.7 * em };

  return (
    <>
      {containsPoint(visibleBox, originProjection) && (
        <>
          <Polyline points={[toPixels(ORIGIN), corner]} width={0.08} dash={[0.17]} className="stroke-accent" />
          <Polyline
            points={[
              normalCorner,
              addScaledVector(normalCorner, tangentOffset, 1),
              addScaledVector(corner, tangentOffset, 1),
            ]}
            width={0.07}
            className="stroke-accent"
          />
        </>
      )}
      <Polyline points={segment} {...DEFAULT_STROKE} />
    </>
  );
}

/**
 * Animates a line by interpolating its weights, so the tip of w moves along ηyx and the line stays perpendicular to w.
 */
export function useAnimatedLine({ w: { x, y }, b }: Line): Line {
  return useEasedValue(
    useMemo(() => ({ w: { x, y }, b }), [x, y, b]),
    interpolateLines,
  );
}
