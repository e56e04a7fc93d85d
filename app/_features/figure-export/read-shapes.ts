// Converts SVG shapes and HTML boxes to paths.
import type { Matrix, Paint, PathItem, Placement, Rectangle } from './drawing.ts';
import { readPaint } from './read-style.ts';

export const IDENTITY_MATRIX: Matrix = [1, 0, 0, 1, 0, 0];

export function readMatrix(element: SVGGraphicsElement): Matrix {
  const matrix = element.getScreenCTM();
  return matrix ? [matrix.a, matrix.b, matrix.c, matrix.d, matrix.e, matrix.f] : IDENTITY_MATRIX;
}

export function buildRectanglePath({ x, y, width, height }: Rectangle, cornerRadius = 0): string {
  const radius = Math.min(cornerRadius, width / 2, height / 2);
  if (radius <= 0) return `M${x} ${y}h${width}v${height}h${-width}z`;
  const [innerWidth, innerHeight] = [width - 2 * radius, height - 2 * radius];
  const formatArc = (xSign: number, ySign: number): string =>
    `a${radius} ${radius} 0 0 1 ${xSign * radius} ${ySign * radius}`;
  return `M${x + radius} ${y}h${innerWidth}${formatArc(1, 1)}v${innerHeight}${formatArc(-1, 1)}h${-innerWidth}${formatArc(-1, -1)}v${-innerHeight}${formatArc(1, -1)}z`;
}

/** Returns the outline of `shape` in its own coordinates, or '' if it is not a shape. */
export function readPathData(shape: Element): string {
  if (shape instanceof SVGRectElement) {
    const { x, y, width, height, rx } = shape;
    const bounds = { x: x.baseVal.value, y: y.baseVal.value, width: width.baseVal.value, height: height.baseVal.value };
    return buildRectanglePath(bounds, rx.baseVal.value);
  }
  if (shape instanceof SVGCircleElement || shape instanceof SVGEllipseElement) {
    const { x, y, width, height } = shape.getBBox();
    const arc = `a${width / 2} ${height / 2} 0 1 1`;
    return `M${x} ${y + height / 2}${arc} ${width} 0${arc} ${-width} 0z`;
  }
  if (shape instanceof SVGLineElement)
    return `M${[shape.x1, shape.y1, shape.x2, shape.y2].map(({ baseVal }) => baseVal.value).join(' ')}`;
  const points = shape.getAttribute('points');
  if (points) return `M${points}${shape instanceof SVGPolygonElement ? 'z' : ''}`;
  return shape.getAttribute('d') ?? '';
}

/** Returns the background and the borders of an HTML element. */
export function readBoxItems(
  element: Element,
  style: CSSStyleDeclaration,
  opacity: number,
  placement: Placement,
): PathItem[] {
  const radius = parseFloat(style.borderTopLeftRadius);
  const createItem = (pathData: string, fill: Paint | null): PathItem[] =>
    fill ? [{ type: 'path', ...placement, pathData, fill, fillRule: 'evenodd', stroke: null }] : [];
  const [top = 0, right = 0, bottom = 0, left = 0] = ['top', 'right', 'bottom', 'left'].map((side) =>
    parseFloat(style.getPropertyValue(`border-${side}-width`)),
  );
  const borderColor =
    (top && style.borderTopColor) ||
    (bottom && style.borderBottomColor) ||
    (left && style.borderLeftColor) ||
    (right && style.borderRightColor);

  return [...element.getClientRects()].flatMap((bounds) => {
    const outline = buildRectanglePath(bounds, radius);
    const { x, y, width, height } = bounds;
    const innerBounds = { x: x + left, y: y + top, width: width - left - right, height: height - top - bottom };
    return [
      ...createItem(outline, readPaint(style.backgroundColor, opacity)),
      ...createItem(
        outline + buildRectanglePath(innerBounds, radius - top),
        borderColor ? readPaint(borderColor, opacity) : null,
      ),
    ];
  });
}
