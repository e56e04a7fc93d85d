import type { ReactNode } from 'react';
import type { PointText } from '#lib/perceptron/setup.ts';
import type { Viewport } from '#lib/plot/viewport.ts';

/** More rings than this would hide the points. The tinted sides then show the errors. */
const MAX_RING_COUNT = 300;

/** Draws a ring around each of the misclassified `points`. Render it below the points, or it hides those of a cluster. */
export function ErrorRings({ points, viewport }: { points: readonly PointText[]; viewport: Viewport }): ReactNode {
  if (points.length === 0 || points.length > MAX_RING_COUNT) return null;
  const radius = 1.35 * viewport.markRadius + 0.12 * viewport.em;
  const circles = points.map((point) => {
    const { x, y } = viewport.toPointPixels(point);
    return `M${(x - radius).toFixed(1)} ${y.toFixed(1)}a${radius} ${radius} 0 1 0 0 -0.01`;
  });
  return (
    <path
      data-error-rings
      d={circles.join('')}
      fill="none"
      strokeWidth={Math.max(1, radius / 6)}
      className="stroke-foreground"
    />
  );
}

/** The icon of `ErrorRings`, for a sentence. */
export function ErrorRingIcon(): ReactNode {
  return <span className="inline-block size-[0.75em] rounded-full border-[0.08em] border-foreground" />;
}
