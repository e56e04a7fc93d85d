// Converts computed styles to the values of a `Drawing`.
import { formatHex, parse } from 'culori';
import type { Paint, Stroke, TextItem } from './drawing.ts';

/** Returns null if `color` is `none` or transparent. A computed colour may be in any colour space. */
export function readPaint(color: string, opacity: number): Paint | null {
  const parsedColor = parse(color);
  const totalOpacity = opacity * (parsedColor?.alpha ?? 1);
  return parsedColor && totalOpacity > 0 ? { color: formatHex(parsedColor), opacity: totalOpacity } : null;
}

export function readFill(style: CSSStyleDeclaration, opacity: number): Paint | null {
  return readPaint(style.fill === 'currentcolor' ? style.color : style.fill, opacity * Number(style.fillOpacity));
}

export function readStroke(element: SVGGraphicsElement, style: CSSStyleDeclaration, opacity: number): Stroke | null {
  const color = style.stroke === 'currentcolor' ? style.color : style.stroke;
  const paint = readPaint(color, opacity * Number(style.strokeOpacity));
  const [width = 0] = readLengths(style.strokeWidth);
  if (!paint || width === 0) return null;

  const { a = 1, b = 0 } = (style.vectorEffect === 'non-scaling-stroke' ? element.getScreenCTM() : null) ?? {};
  const scale = 1 / Math.hypot(a, b);
  const pathLength = Number(element.getAttribute('pathLength'));
  const dashScale = pathLength && element instanceof SVGGeometryElement ? element.getTotalLength() / pathLength : scale;
  return {
    ...paint,
    width: width * scale,
    dashes: readLengths(style.strokeDasharray).map((length) => length * dashScale),
    lineCap: style.strokeLinecap as CanvasLineCap,
    lineJoin: style.strokeLinejoin as CanvasLineJoin,
  };
}

export function readFont(style: CSSStyleDeclaration): TextItem['font'] {
  return {
    size: parseFloat(style.fontSize),
    weight: style.fontWeight,
    isItalic: style.fontStyle !== 'normal',
    isTabular: style.fontVariantNumeric.includes('tabular-nums'),
  };
}

/** Reads a list of pixel lengths, such as `2px, 4px`. A browser may also write `calc(2px)`. */
function readLengths(value: string): number[] {
  return Array.from(value.matchAll(/[\d.]+(e[+-]?\d+)?/g), ([text]) => Number(text));
}
