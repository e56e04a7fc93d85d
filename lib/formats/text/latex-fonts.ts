// LaTeX for the characters that TeX's default fonts lack.

/** Each letter's index is its slot in the AMS font wncyr10, which every LaTeX installation has. */
const CYRILLIC_SLOTS = [
  'ЊЉЏЭІЄЂЋњљџэієђћЮЖЙЁѴѲЅЯюжйёѵѳѕя'.padEnd(65),
  'АБЦДЕФГХИЈКЛМНОПЧРСТУВЩШЫЗ   ЬЪ ',
  'абцдефгхијклмнопчрстувщшыз   ьъ',
].join('');

/** Tried in order for each word. A name in brackets is a file in TeX Live. Linux, macOS and Windows each have some of them. */
const SYSTEM_FONTS = [
  '[lmroman10-regular.otf]',
  'Times New Roman',
  'DejaVu Serif',
  'DejaVu Sans',
  'Noto Serif CJK SC',
  'Noto Sans CJK SC',
  '[FandolSong-Regular.otf]',
  'Songti SC',
  'Microsoft YaHei',
  'WenQuanYi Micro Hei',
  'Hiragino Mincho ProN',
  'Apple SD Gothic Neo',
  'Malgun Gothic',
  'Nirmala UI',
  '[FreeSerif.otf]',
  'Arial Unicode MS',
];

/** ISO 15924 codes of the scripts whose letters join or reorder. LuaTeX shapes them only if the script is specified. */
const SHAPED_SCRIPTS = 'Arab Hebr Deva Beng Guru Gujr Taml Telu Knda Mlym Sinh Thai Khmr Mymr'.split(' ');
const RIGHT_TO_LEFT_PATTERN = /^[\p{sc=Arab}\p{sc=Hebr}]/u;

/**
 * `\unicodetext{text}{code points}{script}{1 if right to left}` uses the first font that has every character.
 * Without one, or under pdfLaTeX, it warns and prints the code points.
 */
export const UNICODE_TEXT_MACRO = String.raw`\usepackage{iftex}
\makeatletter
\newcommand{\unicodefonts}{${SYSTEM_FONTS.join(',%\n  ')}}
\newif\ifunicode@found
\ifxetex\TeXXeTstate=1 \fi
\DeclareRobustCommand{\unicodetext}[4]{\leavevmode{\unicode@foundfalse
  \iftutex
    \suppressfontnotfounderror=1
    \@for\unicode@name:=\unicodefonts\do{\ifunicode@found\else
      \font\unicode@font="\unicode@name:\ifluatex mode=harf;\fi script=#3" at \f@size pt\relax
      \ifx\unicode@font\nullfont\else
        \unicode@foundtrue
        \@for\unicode@code:=#2\do{\iffontchar\unicode@font"\unicode@code\relax\else\unicode@foundfalse\fi}%
      \fi
    \fi}%
  \fi
  \ifunicode@found
    \hbox{\unicode@font\ifnum#4=0 #1\else\ifluatex\textdirection=1 #1\else\beginR#1\endR\fi\fi}\allowbreak
  \else
    \@latex@warning{A name is printed as code points. Compile with LuaLaTeX or XeLaTeX,
      and put a font that has U+#2 in \string\unicodefonts}%
    \@for\unicode@code:=#2\do{[U+\unicode@code]\hfil\allowbreak\hfilneg}%
  \fi}}
\makeatother`;

/**
 * Defines `\cyrillictext`: `\unicodetext`, except that pdfLaTeX prints the letters of `text` from wncyr10.
 * `ActualText` lets a PDF reader search and copy them.
 */
export function createCyrillicMacro(text: string): string[] {
  const letters = [...new Set(text.normalize('NFC'))].filter(isInCyrillicFont);
  if (letters.length === 0) return [];
  return [
    String.raw`\iftutex\let\cyrillictext\unicodetext\else
\DeclareRobustCommand{\cyrillictext}[4]{{\font\cyrillicfont=wncyr10 at \fontdimen6\font\cyrillicfont#1}}
\newcommand{\cyrillicletter}[2]{\leavevmode\ifpdf\pdfliteral page{/Span<</ActualText<FEFF#1>>>BDC}\fi
  \char#2\kern0pt\ifpdf\pdfliteral page{EMC}\fi}`,
    ...letters.map((letter) => {
      const code = formatCodePoint(letter);
      return String.raw`\DeclareUnicodeCharacter{${code}}{\cyrillicletter{${code}}{${CYRILLIC_SLOTS.indexOf(letter)}}}`;
    }),
    String.raw`\fi`,
  ];
}

export function isInCyrillicFont(character: string): boolean {
  return character !== ' ' && CYRILLIC_SLOTS.includes(character);
}

export function formatTextCommand(command: 'unicodetext' | 'cyrillictext', word: string): string {
  // A control character, or an ASCII character with a combining mark, could be interpreted as TeX syntax.
  const printableText = word.replace(/(?!\u200c)[\p{C}\\{}#%$&^_~]/gu, '');
  const script = SHAPED_SCRIPTS.find((code) => new RegExp(`^\\p{sc=${code}}`, 'u').test(word)) ?? 'dflt';
  const codePoints = Array.from(word, formatCodePoint).join();
  return `\\${command}{${printableText}}{${codePoints}}{${script.toLowerCase()}}{${Number(RIGHT_TO_LEFT_PATTERN.test(word))}}`;
}

function formatCodePoint(character: string): string {
  return (character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0');
}
