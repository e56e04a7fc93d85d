import type { Drawing } from './drawing.ts';

/**
 * Returns `@font-face` rules that contain the page's font files for the characters of `drawing`. A file that cannot be
 * fetched is omitted, so its characters use a fallback font.
 */
export async function buildFontFaceRules({ items }: Drawing): Promise<string> {
  const pageRules = [...document.styleSheets]
    .flatMap((sheet) => [...sheet.cssRules])
    .filter((rule) => rule instanceof CSSFontFaceRule);
  const characters = new Set(
    items.flatMap((item) => (item.type === 'text' ? item.parts.flatMap(({ text }) => Array.from(text)) : [])),
  );
  // As in the page, the last rule that covers a character has precedence.
  const usedRules = new Set(
    Array.from(characters, (character) => pageRules.findLast((rule) => isCharacterCovered(rule, character))),
  );
  const results = await Promise.allSettled(pageRules.filter((rule) => usedRules.has(rule)).map(embedFontFile));
  return results.map((result) => (result.status === 'fulfilled' ? result.value : '')).join('');
}

function isCharacterCovered({ style }: CSSFontFaceRule, character: string): boolean {
  const codePoint = character.codePointAt(0) ?? 0;
  return [...style.getPropertyValue('unicode-range').matchAll(/U\+(\w+)(?:-(\w+))?/gi)].some(
    ([, first = '', last = first]) => parseInt(first, 16) <= codePoint && codePoint <= parseInt(last, 16),
  );
}

async function embedFontFile({ style, parentStyleSheet }: CSSFontFaceRule): Promise<string> {
  const [, url = ''] = /url\("?([^")]+)/.exec(style.getPropertyValue('src')) ?? [];
  const response = await fetch(new URL(url, parentStyleSheet?.href ?? location.href), { cache: 'force-cache' });
  if (!response.ok) throw new Error(`The font file ${url} returned status ${response.status}.`);
  const bytes = new Uint8Array(await response.arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  const descriptors = ['font-family', 'font-weight', 'unicode-range'].map(
    (name) => `${name}:${style.getPropertyValue(name)};`,
  );
  return `@font-face{${descriptors.join('')}src:url(data:font/woff2;base64,${base64})}`;
}
