import sharp from 'sharp';
import { expect, test } from 'vitest';
import type { TextItem } from '#app/_features/figure-export/drawing.ts';
import { writeSvg } from '#app/_features/figure-export/write-svg.ts';

test.each([
  ['<b>"a" & b</b>', '&lt;b&gt;&quot;a&quot; &amp; b&lt;/b&gt;'],
  ['a\0b\u{1b}c\u{ffff}d', 'a b c d'],
])('writes well-formed XML for the dataset name %j', async (text, expectedText) => {
  const item: TextItem = {
    type: 'text',
    matrix: [1, 0, 0, 1, 0, 0],
    clips: [],
    parts: [{ text, x: 10 }],
    baseline: 10,
    font: { size: 10, weight: '400', isItalic: false, isTabular: false },
    fill: { color: '#000000', opacity: 1 },
    stroke: null,
  };
  const svg = writeSvg({ description: text, bounds: { x: 0, y: 0, width: 20, height: 20 }, items: [item] }, '');
  expect(svg).toContain(`<title>${expectedText}</title>`);
  expect(svg).toContain(`>${expectedText}</tspan>`);
  await expect(sharp(Buffer.from(svg)).metadata()).resolves.toMatchObject({ format: 'svg' });
});
