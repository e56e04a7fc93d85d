// Paints a drawing directly. Rasterizing its SVG would need a `blob:` image, which the content security policy forbids.
import {
  BACKGROUND_COLOR,
  type Drawing,
  type DrawingItem,
  FONT_FAMILY,
  type PathItem,
  type TextItem,
} from './drawing.ts';

/** Resizes `canvas` so that its longer side is `sizePx`, and paints `drawing` on it. */
export function paintDrawing(canvas: HTMLCanvasElement, { bounds, items }: Drawing, sizePx: number): void {
  const scale = sizePx / Math.max(bounds.width, bounds.height);
  canvas.width = Math.round(bounds.width * scale);
  canvas.height = Math.round(bounds.height * scale);
  const context = canvas.getContext('2d');
  if (!context) return;
  context.fillStyle = BACKGROUND_COLOR;
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.scale(scale, scale);
  context.translate(-bounds.x, -bounds.y);

  for (const item of items) {
    context.save();
    for (const { pathData, matrix } of item.clips) {
      const clipPath = new Path2D();
      clipPath.addPath(new Path2D(pathData), new DOMMatrix(matrix));
      context.clip(clipPath);
    }
    context.transform(...item.matrix);
    paintItem(context, item);
    context.restore();
  }
}

function paintItem(context: CanvasRenderingContext2D, item: DrawingItem): void {
  if (item.type === 'text') {
    paintText(context, item);
  } else if (item.type === 'image') {
    context.globalAlpha = item.opacity;
    context.drawImage(item.canvas, item.bounds.x, item.bounds.y, item.bounds.width, item.bounds.height);
  } else {
    const path = new Path2D(item.pathData);
    if (selectFill(context, item)) context.fill(path, item.fillRule);
    if (selectStroke(context, item)) context.stroke(path);
  }
}

function paintText(context: CanvasRenderingContext2D, item: TextItem): void {
  const { font, parts, baseline } = item;
  context.font = `${font.isItalic ? 'italic' : ''} ${font.weight} ${font.size}px ${FONT_FAMILY}`;
  context.textAlign = 'center';
  if (selectStroke(context, item)) for (const part of parts) context.strokeText(part.text, part.x, baseline);
  if (selectFill(context, item)) for (const part of parts) context.fillText(part.text, part.x, baseline);
}

/** Returns false if the item has no fill. */
function selectFill(context: CanvasRenderingContext2D, { fill }: PathItem | TextItem): boolean {
  if (fill) Object.assign(context, { fillStyle: fill.color, globalAlpha: fill.opacity });
  return fill !== null;
}

/** Returns false if the item has no stroke. */
function selectStroke(context: CanvasRenderingContext2D, { stroke }: PathItem | TextItem): boolean {
  if (!stroke) return false;
  const { color, opacity, width, lineCap, lineJoin } = stroke;
  Object.assign(context, { strokeStyle: color, globalAlpha: opacity, lineWidth: width, lineCap, lineJoin });
  context.setLineDash(stroke.dashes);
  return true;
}
