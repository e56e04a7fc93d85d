// One update of the proof's run, drawn twice in the same frame: once for each of the two inequalities.
import { type ReactNode, useMemo } from 'react';
import { FORMULAS } from '#lib/notation/formulas.ts';
import { formatMeasure, formatMeasureEquation } from '#lib/notation/proof-formulas.ts';
import { getLabelRole } from '#lib/notation/terms.ts';
import { PROOF_FORMULAS } from '#lib/notation/theory-formulas.ts';
import {
  addScaledVector,
  computeBoundingBox,
  computeCrossProduct,
  computeDisplacement,
  interpolatePositions,
  normalizeVector,
  ORIGIN,
  scaleVector,
  type Vector2,
} from '#lib/plot/geometry.ts';
import type { Viewport } from '#lib/plot/viewport.ts';
import type { ProofRun, ProofUpdate } from '#lib/scenes/theorem/proof-run.ts';
import { ClippedLine } from '#app/_features/plot/boundary.tsx';
import { LineLegendEntry } from '#app/_features/plot/legend.tsx';
import { formatSvgPoints, Polyline, PREVIOUS_LINE_STROKE } from '#app/_features/plot/shapes.tsx';
import { Band } from '#app/_features/plot/band.tsx';
import { UpdateArrows, WeightsArrow } from '#app/_features/plot/weight-arrows.tsx';
import { type FigureLabel, FigureLabels } from './figure-labels.tsx';
import { BandLegendEntry, getSeparatorDirection, PROOF_BAND_STYLE, sampleArc } from './proof-marks.tsx';
import { SeparatorAxis, SeparatorAxisLegendEntry, WeightSpaceFigure } from './weight-space-figure.tsx';

const ANGLE_MARK_RADIUS_EM = 2.2;

/** Shows that the projection of w on w* passes a band of width ηγ. */
export function ProjectionFigure(proofRun: ProofRun): ReactNode {
  const { theorem, update } = proofRun;
  const { before, after } = update;
  const direction = getSeparatorDirection(theorem);
  const minGain = theorem.computeMinProjection(1);

  function renderLayers(viewport: Viewport): ReactNode {
    const { toPixels, em } = viewport;
    const getFoot = (projection: number): Vector2 => toPixels(scaleVector(direction, projection));
    const [oldFoot, newFoot] = [getFoot(before.projection), getFoot(after.projection)];
    const { labels, outline } = layoutTriangle(update, viewport);
    return (
      <>
        <Band
          line={{ w: direction, b: 0 }}
          from={before.projection}
          to={before.projection + minGain}
          viewport={viewport}
          {...PROOF_BAND_STYLE}
        />
        <Polyline points={[toPixels(before.w), oldFoot]} width={0.1} dash={[0.2]} className="stroke-muted" />
        <Polyline points={[toPixels(after.w), newFoot]} width={0.1} dash={[0.2]} className="stroke-accent" />
        <SeparatorAxis theorem={theorem} viewport={viewport} />
        <g opacity={0.45}>
          <Polyline
            points={[oldFoot, newFoot]}
            width={0.55}
            className={update.point[2] === 1 ? 'stroke-positive' : 'stroke-negative'}
          />
        </g>
        <UpdateTriangle update={update} viewport={viewport} />
        <FigureLabels
          bounds={viewport}
          paths={[
            outline,
            viewport.clipLine({ w: { x: -direction.y, y: direction.x }, b: 0 }) ?? [],
            [toPixels(before.w), oldFoot],
            [toPixels(after.w), newFoot],
          ]}
          labels={[
            ...labels,
            {
              text: formatMeasure(before.projection),
              anchor: oldFoot,
              radius: em / 2,
              direction: computeDisplacement(toPixels(before.w), oldFoot),
              role: 'previous-weights',
            },
            {
              text: formatMeasure(after.projection),
              anchor: newFoot,
              radius: em / 2,
              direction: computeDisplacement(toPixels(after.w), newFoot),
              role: 'weights',
            },
          ]}
        />
      </>
    );
  }

  return (
    <UpdateFigure
      {...proofRun}
      label={`The update moves the projection of w on w* from ${formatMeasure(before.projection)} to ${formatMeasure(after.projection)}.`}
      legendEntries={
        <>
          <SeparatorAxisLegendEntry />
          <BandLegendEntry>width {formatMeasureEquation(PROOF_FORMULAS.minProjectionGain, minGain)}</BandLegendEntry>
        </>
      }
      renderLayers={renderLayers}
    />
  );
}

/** Shows that ηyx makes an angle of at least 90° with w. */
export function NormFigure(proofRun: ProofRun): ReactNode {
  const { update } = proofRun;
  const { before, after, angle } = update;
  const angleText = `${Math.abs(angle - Math.round(angle)) < 1e-9 ? '' : '≈'}${Math.round(angle)}°`;

  function renderLayers(viewport: Viewport): ReactNode {
    const { toPixels, em } = viewport;
    const [origin, oldTip, newTip] = [toPixels(ORIGIN), toPixels(before.w), toPixels(after.w)];
    const [forward, change] = [computeDisplacement(origin, oldTip), computeDisplacement(oldTip, newTip)];
    const sweepAngle = (Math.sign(computeCrossProduct(forward, change)) * angle * Math.PI) / 180;
    const arc = sampleArc(oldTip, ANGLE_MARK_RADIUS_EM * em, Math.atan2(forward.y, forward.x), sweepAngle);
    const arcMiddle = arc[Math.floor(arc.length / 3)] ?? oldTip;
    const perpendicular = { w: before.w, b: -(before.norm ** 2) };
    const { labels, outline } = layoutTriangle(update, viewport);
    return (
      <>
        <polygon points={formatSvgPoints([oldTip, ...arc])} className="fill-foreground/10" />
        <Polyline points={arc} width={0.09} className="stroke-foreground" />
        <Polyline
          points={[oldTip, addScaledVector(oldTip, normalizeVector(forward), ANGLE_MARK_RADIUS_EM * em)]}
          width={0.09}
          className="stroke-muted"
        />
        <ClippedLine line={perpendicular} viewport={viewport} strokeStyle={PREVIOUS_LINE_STROKE} />
        <UpdateTriangle update={update} viewport={viewport} />
        <FigureLabels
          bounds={viewport}
          paths={[outline, arc, viewport.clipLine(perpendicular) ?? []]}
          labels={[
            { text: angleText, anchor: arcMiddle, direction: computeDisplacement(oldTip, arcMiddle) },
            ...labels,
          ]}
        />
      </>
    );
  }

  return (
    <UpdateFigure
      {...proofRun}
      label={`The update turns ${angleText} from the direction of w. The length of w goes from ${formatMeasure(before.norm)} to ${formatMeasure(after.norm)}.`}
      legendEntries={
        <LineLegendEntry strokeStyle={PREVIOUS_LINE_STROKE}>
          at 90° to the previous {PROOF_FORMULAS.weights}
        </LineLegendEntry>
      }
      renderLayers={renderLayers}
    />
  );
}

interface UpdateFigureProps extends ProofRun {
  label: string;
  legendEntries: ReactNode;
  renderLayers: (viewport: Viewport) => ReactNode;
}

function UpdateFigure({
  theorem,
  update: { before, after },
  renderLayers,
  ...figureProps
}: UpdateFigureProps): ReactNode {
  const box = useMemo(() => {
    const farthestFoot = scaleVector(getSeparatorDirection(theorem), after.projection);
    return computeBoundingBox([ORIGIN, before.w, after.w, farthestFoot], 0.08 * Math.max(before.norm, after.norm));
  }, [theorem, before, after]);
  return (
    <WeightSpaceFigure box={box} label={figureProps.label} legendEntries={figureProps.legendEntries}>
      {renderLayers}
    </WeightSpaceFigure>
  );
}

/** The previous w, ηyx tip to tail, and the new w. */
function UpdateTriangle({
  update: { before, after, point },
  viewport: { toPixels, em },
}: {
  update: ProofUpdate;
  viewport: Viewport;
}): ReactNode {
  const [origin, oldTip, newTip] = [toPixels(ORIGIN), toPixels(before.w), toPixels(after.w)];
  return (
    <>
      <UpdateArrows sum={{ previousWeights: [origin, oldTip], change: [oldTip, newTip] }} label={point[2]} em={em} />
      <WeightsArrow arrow={[origin, newTip]} em={em} />
    </>
  );
}

/** Returns a label outside each side of `UpdateTriangle`, and its outline. */
function layoutTriangle(
  { before, after, point }: ProofUpdate,
  { toPixels }: Viewport,
): { labels: FigureLabel[]; outline: Vector2[] } {
  const [origin, oldTip, newTip] = [toPixels(ORIGIN), toPixels(before.w), toPixels(after.w)];
  const orientation = Math.sign(
    computeCrossProduct(computeDisplacement(origin, oldTip), computeDisplacement(oldTip, newTip)),
  );
  const sides = [
    { from: origin, to: oldTip, fraction: 0.5, text: `previous ${PROOF_FORMULAS.weights}`, role: 'previous-weights' },
    { from: oldTip, to: newTip, fraction: 0.3, text: FORMULAS.weightChange, role: getLabelRole(point[2]) },
    { from: newTip, to: origin, fraction: 0.4, text: `new ${PROOF_FORMULAS.weights}`, role: 'weights' },
  ] as const;
  return {
    labels: sides.map(({ from, to, fraction, text, role }) => {
      const { x, y } = computeDisplacement(from, to);
      return {
        text,
        role,
        anchor: interpolatePositions(from, to, fraction),
        direction: scaleVector({ x: y, y: -x }, orientation),
      };
    }),
    outline: [origin, oldTip, newTip, origin],
  };
}
