// Estimates the size of text in the app's typeface, which avoids measuring it in the DOM.

const NARROW_CHARACTER_PATTERN = /[ (),.:;·|'’ijlIfrt₀-₉²]/;
const WIDE_CHARACTER_PATTERN = /[mwMW%…\u2E80-\uFFFF]/;
const MIN_TICK_FONT_SIZE_PX = 12;

/** Returns the approximate width of `text` in a semibold weight, in the unit of `fontSize`. */
export function estimateTextWidth(text: string, fontSize: number): number {
  let width = 0;
  for (const character of text)
    width += NARROW_CHARACTER_PATTERN.test(character) ? 0.34 : WIDE_CHARACTER_PATTERN.test(character) ? 0.96 : 0.64;
  return width * fontSize;
}

/** Returns `text`, truncated with an ellipsis if it is wider than `maxWidth`. */
export function truncateText(text: string, fontSize: number, maxWidth: number): string {
  if (estimateTextWidth(text, fontSize) <= maxWidth) return text;
  const characters = Array.from(text);
  while (characters.length > 1 && estimateTextWidth(`${characters.join('')}…`, fontSize) > maxWidth) characters.pop();
  return `${characters.join('').trimEnd()}…`;
}

/** Returns the font size of tick labels in pixels, in a figure whose font size is `em`. */
export function computeTickFontSize(em: number): number {
  return Math.max(0.75 * em, Math.min(em, MIN_TICK_FONT_SIZE_PX));
}
