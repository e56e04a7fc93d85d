// A figure as a flat list of paths, text and images, in CSS pixels. It refers to no style sheet and no element.

/** The six numbers of an SVG or canvas transform. */
export type Matrix = [a: number, b: number, c: number, d: number, e: number, f: number];

export interface Rectangle {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Paint {
  /** As `#rrggbb`, the one notation that every SVG renderer reads. */
  color: string;
  opacity: number;
}

export interface Stroke extends Paint {
  width: number;
  dashes: number[];
  lineCap: CanvasLineCap;
  lineJoin: CanvasLineJoin;
}

export interface Clip {
  pathData: string;
  matrix: Matrix;
}

/** `matrix` maps an item's coordinates to the page's. The item is visible in the intersection of `clips`. */
export interface Placement {
  matrix: Matrix;
  clips: Clip[];
}

export interface PathItem extends Placement {
  type: 'path';
  pathData: string;
  fill: Paint | null;
  fillRule: CanvasFillRule;
  stroke: Stroke | null;
}

/** One line of text in one style. */
export interface TextItem extends Placement {
  type: 'text';
  /** Each part is centred on its `x`, so the text has the same extent in any font. */
  parts: { text: string; x: number }[];
  baseline: number;
  font: { size: number; weight: string; isItalic: boolean; isTabular: boolean };
  fill: Paint | null;
  /** An outline behind the text. */
  stroke: Stroke | null;
}

export interface ImageItem extends Placement {
  type: 'image';
  canvas: HTMLCanvasElement;
  opacity: number;
  bounds: Rectangle;
}

export type DrawingItem = PathItem | TextItem | ImageItem;

export interface Drawing {
  description: string;
  bounds: Rectangle;
  /** In painting order. */
  items: DrawingItem[];
}

/** The fallbacks are for SVG renderers that ignore an embedded font. */
export const FONT_FAMILY = "'Inter Variable', Inter, Helvetica, Arial, 'Liberation Sans', sans-serif";
export const BACKGROUND_COLOR = '#ffffff';
