import type { Label } from '#lib/perceptron/perceptron.ts';
import { computeActivationAtPosition } from '#lib/plot/boundary.ts';
import { type Line, listCorners } from '#lib/plot/geometry.ts';
import { createCenteredBox, estimateTextSize } from '#lib/plot/labels.ts';
import type { Viewport } from '#lib/plot/viewport.ts';
import type { StyledLabel } from './plot-labels.tsx';
import { getClassTextColor } from './shapes.tsx';

const CORNER_INSET_EM = 0.5;

/** Returns a label for each side of `line`, in the corner that is furthest from it, unless it would cross the line. */
export function layoutSideLabels(
  line: Line,
  { area, em, toPosition }: Viewport,
  getText: (side: Label) => string,
): StyledLabel[] {
  return ([1, -1] as const).flatMap((side) => {
    const text = getText(side);
    const size = estimateTextSize(text, em);
    const [insetX, insetY] = [size.width / 2 + CORNER_INSET_EM * em, size.height / 2 + CORNER_INSET_EM * em];
    const x = side * line.w.x >= 0 ? area.right - insetX : area.left + insetX;
    const y = side * line.w.y >= 0 ? area.bottom + insetY : area.top - insetY;
    const box = createCenteredBox({ x, y }, size);
    const isOnSide = listCorners(box).every(
      (corner) => side * computeActivationAtPosition(line, toPosition(corner)) > 0,
    );
    return isOnSide ? { text, box, leader: null, className: `font-bold ${getClassTextColor(side)}` } : [];
  });
}
