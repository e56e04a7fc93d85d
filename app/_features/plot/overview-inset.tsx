import { type ReactNode, useMemo } from 'react';
import type { Setup } from '#lib/perceptron/setup.ts';
import { computeArrowScale, computeFrame } from '#lib/plot/frame.ts';
import { clampToBox, convertWeightsToLine, listCorners } from '#lib/plot/geometry.ts';
import type { PlotContent } from '#lib/plot/plot-content.ts';
import { fitInsetViewport, type Viewport } from '#lib/plot/viewport.ts';
import { layoutWeightArrows } from '#lib/plot/weight-arrows.ts';
import { computeOverviewArea } from '#lib/plot/zoom.ts';
import { ClippedLine, HalfPlanes, PreviousLines } from './boundary.tsx';
import { DataPoints } from './coordinate-plane.tsx';
import { formatSvgPoints } from './shapes.tsx';
import { UpdateArrows, WeightsArrow } from './weight-arrows.tsx';

interface OverviewInsetProps extends Pick<PlotContent, 'weights' | 'update'> {
  setup: Setup;
  /** The magnified view that contains the inset. */
  viewport: Viewport;
}

const MAX_POINTS = 150;

/** A thumbnail of the whole plot, on which a rectangle marks the magnified region. */
export function OverviewInset({ setup, weights, update, viewport }: OverviewInsetProps): ReactNode {
  const frame = useMemo(() => computeFrame(setup), [setup]);
  const inset = fitInsetViewport(frame.box, computeOverviewArea(viewport), viewport);
  const { em, area, toPixels } = inset;
  const { points } = setup.dataset;
  const stride = Math.ceil(points.length / MAX_POINTS);
  const line = convertWeightsToLine(weights);
  const arrows = layoutWeightArrows({ weights, update }, inset, computeArrowScale(frame, { weights, update }));
  const outline = formatSvgPoints(listCorners(area));
  return (
    <g data-overview fontSize={em}>
      <polygon points={outline} className="fill-card" />
      <HalfPlanes line={line} viewport={inset} />
      <PreviousLines weightsList={update ? [update.before] : []} viewport={inset} />
      <ClippedLine line={line} viewport={inset} />
      <DataPoints points={points.filter((_, index) => index % stride === 0)} viewport={inset} />
      {update && arrows.sum && <UpdateArrows sum={arrows.sum} label={update.point[2]} em={em} />}
      <WeightsArrow arrow={arrows.weights} em={em} />
      <polygon
        points={formatSvgPoints(listCorners(viewport.visibleBox).map((corner) => clampToBox(area, toPixels(corner))))}
        strokeWidth="0.12em"
        className="fill-none stroke-foreground"
      />
      <polygon points={outline} strokeWidth="0.12em" className="fill-none stroke-subtle" />
    </g>
  );
}
