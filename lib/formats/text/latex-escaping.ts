// Escapes arbitrary text as LaTeX that compiles with any engine.
import { createCyrillicMacro, formatTextCommand, isInCyrillicFont, UNICODE_TEXT_MACRO } from './latex-fonts.ts';

const LATEX_BY_CHARACTER: Record<string, string> = {
  '\\': String.raw`\textbackslash{}`,
  '~': String.raw`\textasciitilde{}`,
  '^': String.raw`\textasciicircum{}`,
  '<': '$<$',
  '>': '$>$',
  '|': '$|$',
  '"': "''",
  '−': '$-$',
  '–': '--',
  '—': '---',
  '·': String.raw`$\cdot$`,
  '×': String.raw`$\times$`,
  '≤': String.raw`$\le$`,
  '←': String.raw`$\leftarrow$`,
  '°': String.raw`$^\circ$`,
  '₁': '$_1$',
  '₂': '$_2$',
  '²': '$^2$',
  '³': '$^3$',
  '’': "'",
  '“': '``',
  '”': "''",
  ß: String.raw`\ss{}`,
  ø: String.raw`\o{}`,
  Ø: String.raw`\O{}`,
  æ: String.raw`\ae{}`,
  ł: String.raw`\l{}`,
  Ł: String.raw`\L{}`,
  ı: String.raw`\i{}`,
  Δ: String.raw`$\Delta$`,
  Ω: String.raw`$\Omega$`,
};

/** In code point order, starting at α (U+03B1). */
const GREEK_LETTER_NAMES =
  'alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi o pi rho varsigma sigma tau upsilon phi chi psi omega'.split(
    ' ',
  );
const ACCENT_COMMANDS: Record<string, string> = {
  '\u0300': '`',
  '\u0301': "'",
  '\u0302': '^',
  '\u0303': '~',
  '\u0304': '=',
  '\u0306': 'u',
  '\u0307': '.',
  '\u0308': '"',
  '\u030a': 'r',
  '\u030b': 'H',
  '\u030c': 'v',
  '\u0323': 'd',
  '\u0327': 'c',
};

/**
 * A word in one script, or any other character with its combining marks. Consecutive Arabic and Hebrew words form one
 * segment, to preserve their order.
 */
const SEGMENT_PATTERN =
  /[\p{sc=Arab}\p{sc=Hebr}](?: ?[\p{sc=Arab}\p{sc=Hebr}\p{M}\u200c])*|[\p{sc=Cyrl}\p{M}]+|[\p{sc=Grek}\p{M}]+|(?:(?![\p{sc=Latn}\p{sc=Cyrl}\p{sc=Grek}\p{sc=Arab}\p{sc=Hebr}µ])[\p{L}\p{M}]){1,30}|.\p{M}*/gsu;

/** The document must start with the result of `createTextPreamble` for all of its escaped texts. */
export function escapeLatex(text: string): string {
  return splitSegments(text)
    .map((segment) => encodeForTexFonts(segment) ?? formatTextCommand('unicodetext', segment))
    .join('');
}

/** Whether any of `texts` has a character that TeX's own fonts lack, so that only LuaLaTeX or XeLaTeX can print it. */
export function needsUnicodeEngine(texts: readonly string[]): boolean {
  return texts.flatMap(splitSegments).some((segment) => encodeForTexFonts(segment) === null);
}

/** Returns the first lines of a document that prints `texts`: its document class, and the macros that they need. */
export function createTextPreamble(texts: readonly string[]): string[] {
  const isUnicode = needsUnicodeEngine(texts);
  const cyrillicMacro = createCyrillicMacro(texts.join(''));
  return [
    ...(isUnicode ? ['% !TEX program = lualatex'] : []),
    String.raw`\documentclass{article}`,
    ...(isUnicode || cyrillicMacro.length > 0 ? [UNICODE_TEXT_MACRO] : []),
    ...cyrillicMacro,
  ];
}

function splitSegments(text: string): string[] {
  return text.normalize('NFC').match(SEGMENT_PATTERN) ?? [];
}

/** Returns null unless TeX's own fonts have every character of `segment`. */
function encodeForTexFonts(segment: string): string | null {
  const characters = Array.from(segment);
  if (characters.every(isInCyrillicFont)) return formatTextCommand('cyrillictext', segment);
  const encodedCharacters = characters.map((character) => LATEX_BY_CHARACTER[character] ?? encodeCharacter(character));
  return encodedCharacters.includes(null) ? null : encodedCharacters.join('');
}

function encodeCharacter(character: string): string | null {
  const decomposedText = character.normalize('NFKD');
  if (/^[#$%&_{}]$/.test(decomposedText)) return `\\${decomposedText}`;
  if (/^\s$/.test(decomposedText)) return ' ';
  if (/^[[\]]$/.test(decomposedText)) return `{${decomposedText}}`;
  if (/^[a-z\d !'()*+,./:;=?@`-]+$/i.test(decomposedText)) return decomposedText;

  const [, letter, combiningMark = ''] = /^([a-z])(\p{M})$/iu.exec(decomposedText) ?? [];
  if (letter && ACCENT_COMMANDS[combiningMark]) return `\\${ACCENT_COMMANDS[combiningMark]}{${letter}}`;
  const greekName = decomposedText.length === 1 ? GREEK_LETTER_NAMES[decomposedText.charCodeAt(0) - 0x3b1] : undefined;
  return greekName ? `$${greekName === 'o' ? '' : '\\'}${greekName}$` : null;
}
