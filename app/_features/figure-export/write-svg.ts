// Writes only paths, text and images, with presentation attributes, which is the subset that slide editors import.
import { escape } from 'html-escaper';
import {
  BACKGROUND_COLOR,
  type Clip,
  type Drawing,
  type DrawingItem,
  FONT_FAMILY,
  type Matrix,
  type Paint,
  type Stroke,
  type TextItem,
} from './drawing.ts';

/** An attribute is omitted if its value is false. */
type Attributes = Record<string, string | number | false>;

/** `fontFaceRules` is CSS that embeds the fonts. */
export function writeSvg({ description, bounds, items }: Drawing, fontFaceRules: string): string {
  const { x, y, width, height } = bounds;
  const clips = [...new Set(items.flatMap((item) => item.clips))];
  const writeClip = ({ pathData, matrix }: Clip, index: number): string =>
    writeElement(
      'clipPath',
      { id: `clip-${index}` },
      writeElement('path', { d: truncateNumbers(pathData), ...formatTransform(matrix) }),
    );
  const writeClippedItem = (item: DrawingItem): string =>
    item.clips.reduce(
      (content, clip) => writeElement('g', { 'clip-path': `url(#clip-${clips.indexOf(clip)})` }, content),
      writeItem(item),
    );

  const children = [
    description && writeElement('title', {}, escapeText(description)),
    writeElement('defs', {}, writeElement('style', {}, fontFaceRules) + clips.map(writeClip).join('')),
    writeElement('rect', { x, y, width, height, fill: BACKGROUND_COLOR }),
    ...items.map(writeClippedItem),
  ];
  const attributes = {
    xmlns: 'http://www.w3.org/2000/svg',
    'xmlns:xlink': 'http://www.w3.org/1999/xlink',
    width,
    height,
    viewBox: `${x} ${y} ${width} ${height}`,
    'font-family': FONT_FAMILY,
    'text-anchor': 'middle',
    'text-rendering': 'geometricPrecision',
  };
  return `<?xml version="1.0" encoding="UTF-8"?>\n${writeElement('svg', attributes, `\n${children.join('\n')}\n`)}\n`;
}

function writeItem(item: DrawingItem): string {
  if (item.type === 'text') return writeText(item);
  if (item.type === 'image') {
    const { x, y, width, height } = item.bounds;
    return writeElement('image', { x, y, width, height, opacity: item.opacity, 'xlink:href': item.canvas.toDataURL() });
  }
  return writeElement('path', {
    d: truncateNumbers(item.pathData),
    ...formatTransform(item.matrix),
    ...formatPaint('fill', item.fill),
    'fill-rule': item.fillRule === 'evenodd' && item.fillRule,
    ...formatStroke(item.stroke),
  });
}

/** An outline is a second element behind the text, because some editors ignore `paint-order`. */
function writeText(item: TextItem): string {
  const { font, parts, fill, stroke } = item;
  const content = parts.map(({ text, x }) => writeElement('tspan', { x }, escapeText(text))).join('');
  const attributes = {
    y: item.baseline,
    ...formatTransform(item.matrix),
    'font-size': font.size,
    'font-weight': font.weight,
    'font-style': font.isItalic && 'italic',
    style: font.isTabular && 'font-variant-numeric:tabular-nums',
  };
  const writeLayer = (paint: Attributes): string => writeElement('text', { ...attributes, ...paint }, content);
  return (stroke ? writeLayer({ fill: 'none', ...formatStroke(stroke) }) : '') + writeLayer(formatPaint('fill', fill));
}

function formatPaint(name: 'fill' | 'stroke', paint: Paint | null): Attributes {
  return paint ? { [name]: paint.color, [`${name}-opacity`]: paint.opacity < 1 && paint.opacity } : { [name]: 'none' };
}

function formatStroke(stroke: Stroke | null): Attributes {
  if (!stroke) return {};
  return {
    ...formatPaint('stroke', stroke),
    'stroke-width': stroke.width,
    'stroke-dasharray': stroke.dashes.length > 0 && truncateNumbers(stroke.dashes.join(' ')),
    'stroke-linecap': stroke.lineCap !== 'butt' && stroke.lineCap,
    'stroke-linejoin': stroke.lineJoin !== 'miter' && stroke.lineJoin,
  };
}

function formatTransform(matrix: Matrix): Attributes {
  const text = truncateNumbers(matrix.join(' '));
  return { transform: text !== '1 0 0 1 0 0' && `matrix(${text})` };
}

function writeElement(name: string, attributes: Attributes, content = ''): string {
  const attributeTexts = Object.entries(attributes).map(([key, value]) =>
    value === false ? '' : ` ${key}="${typeof value === 'number' ? truncateNumbers(String(value)) : escape(value)}"`,
  );
  return `<${name}${attributeTexts.join('')}${content ? `>${content}</${name}>` : '/>'}`;
}

/** Truncates every number in `text` to 4 decimal places. */
function truncateNumbers(text: string): string {
  return text.replaceAll(/(\.\d{4})\d+/g, '$1');
}

/** XML cannot represent most control characters, U+FFFE or U+FFFF, which an imported dataset's names may contain. */
function escapeText(text: string): string {
  return escape(text.replaceAll(/[\p{Cc}\p{Noncharacter_Code_Point}]/gu, ' '));
}
