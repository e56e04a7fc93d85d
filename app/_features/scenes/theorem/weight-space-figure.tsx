import type { ReactNode } from 'react';
import { WEIGHT_SYMBOLS } from '#lib/notation/formulas.ts';
import { PROOF_FORMULAS } from '#lib/notation/theory-formulas.ts';
import type { ConvergenceGuarantee } from '#lib/perceptron/convergence-theorem.ts';
import { ORIGIN } from '#lib/plot/geometry.ts';
import type { Viewport } from '#lib/plot/viewport.ts';
import { SLIDE_FIGURE_CLASS_NAME } from '#app/_ui/slide.tsx';
import { CoordinatePlane, type CoordinatePlaneProps, PlotBackground } from '#app/_features/plot/coordinate-plane.tsx';
import { LegendEntry, LegendFigure } from '#app/_features/plot/legend.tsx';
import { Arrow } from '#app/_features/plot/shapes.tsx';
import { getSeparatorDirection } from './proof-marks.tsx';

const AXIS_SYMBOLS = [WEIGHT_SYMBOLS[0], WEIGHT_SYMBOLS[1]] as const;

/** A legend above the plane of (w₁, w₂). `children` draws the layers above its grid. */
export function WeightSpaceFigure({
  legendEntries,
  children,
  ...planeProps
}: Pick<CoordinatePlaneProps, 'box' | 'label' | 'children'> & { legendEntries: ReactNode }): ReactNode {
  return (
    <LegendFigure legendEntries={legendEntries} className={SLIDE_FIGURE_CLASS_NAME}>
      <CoordinatePlane {...planeProps} axisSymbols={AXIS_SYMBOLS} className="flex-1">
        {(viewport) => (
          <>
            <PlotBackground viewport={viewport} />
            {children(viewport)}
          </>
        )}
      </CoordinatePlane>
    </LegendFigure>
  );
}

/** An arrow from the origin along w*, to the edge of the plot. */
export function SeparatorAxis({ theorem, viewport }: { theorem: ConvergenceGuarantee; viewport: Viewport }): ReactNode {
  const { x, y } = getSeparatorDirection(theorem);
  const {
    visibleBox: { left, right, bottom, top },
    toPixels,
    em,
  } = viewport;
  const length = Math.min(Math.abs((x > 0 ? right : left) / x), Math.abs((y > 0 ? top : bottom) / y));
  return (
    <Arrow
      from={toPixels(ORIGIN)}
      to={toPixels({ x: x * length, y: y * length })}
      width={em / 8}
      className="text-secondary"
    />
  );
}

export function SeparatorAxisLegendEntry(): ReactNode {
  return (
    <LegendEntry icon={<Arrow from={{ x: 0, y: 8 }} to={{ x: 16, y: 8 }} width={2} className="text-secondary" />}>
      direction of {PROOF_FORMULAS.separator}
    </LegendEntry>
  );
}
