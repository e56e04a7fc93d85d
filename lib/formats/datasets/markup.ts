// Strips comments and the list, Markdown, LaTeX and matrix syntax around a table. Line numbers are preserved.
import { isErrorValue } from './cell-values.ts';

const COMMENT_PATTERN = /^\s*"?(#(?!\s*[,;\t|])|%|\/\/|@(relation|attribute|data)\b)\s*/i;
/** A spreadsheet's `####` for a number that is too wide for its column, or a hexadecimal colour. */
const HASH_PREFIXED_CELL_PATTERN = /^\s*"?#(#+|[\da-fA-F]{6})"?[,;\t|]/;
const MATRIX_START_PATTERN = /^\s*(\w+\s*=\s*)?((np\.)?array\()?\[/;

/** Markers that are stripped if every line with a digit has them: bullets, list numbers, and a dash after a tuple. */
const LIST_MARKER_REPLACEMENTS: [RegExp, string][] = [
  [/^\s*([-–•*·]|\d+[.)]) +(?=[([]|\S+[,;] )/, ''],
  [/\) +[-–—:] +/, ') '],
];

interface StrippedText {
  /** A comment or a horizontal rule is replaced by an empty string. */
  lines: string[];
  /** The text of each comment, keyed by 1-based line number. */
  comments: Map<number, string>;
}

export function stripMarkup(rawLines: readonly string[]): StrippedText {
  const linesWithDigits = rawLines.filter((line) => /\d/.test(line));
  const hasHashPrefixedRowNames =
    linesWithDigits.filter((line) => /^#\d/.test(line)).length >= Math.max(2, linesWithDigits.length - 1);
  const comments = new Map<number, string>();

  let lines = rawLines.map((line, index) => {
    if (
      COMMENT_PATTERN.test(line) &&
      !hasHashPrefixedFirstCell(line) &&
      !(hasHashPrefixedRowNames && /^#\d/.test(line))
    ) {
      comments.set(index + 1, line.replace(COMMENT_PATTERN, '').replaceAll('"', ''));
      return '';
    }
    return isHorizontalRule(line) ? '' : stripTrailingComment(line);
  });

  const sampleLines = lines.filter((line) => /\d/.test(line)).slice(0, 200);
  for (const [pattern, replacement] of LIST_MARKER_REPLACEMENTS) {
    if (sampleLines.length > 1 && sampleLines.every((line) => pattern.test(line)))
      lines = lines.map((line) => line.replace(pattern, replacement));
  }
  if (sampleLines.some((line) => /^[^&]*&.*\\\\/.test(line))) {
    lines = lines.map((line) => line.replace(/\\(begin|end)\{.*|\\(hline|\w+rule)|\\\\|\$/g, '').replaceAll('&', '\t'));
  } else if (MATRIX_START_PATTERN.test(sampleLines[0] ?? '') && /\][\s);]*$/.test(sampleLines.at(-1) ?? '')) {
    const rows = sampleLines.length === 1 ? lines.flatMap((line) => line.split(/\]\s*,|;/)) : lines;
    lines = rows.map((line) => line.replace(MATRIX_START_PATTERN, '').replace(/[[\]();]/g, ' '));
  }
  return { lines, comments };
}

function hasHashPrefixedFirstCell(line: string): boolean {
  return HASH_PREFIXED_CELL_PATTERN.test(line) || isErrorValue(/[^\s",;|]+/.exec(line)?.[0] ?? '');
}

/** Such as the line under a Markdown table's header, or a divider in a program's output. */
function isHorizontalRule(line: string): boolean {
  return !/[^\s|:+=-]/.test(line) && /[=-]{3}/.test(line);
}

/** Searches only after the last quotation mark, because an earlier comment marker may be inside a quoted cell. */
function stripTrailingComment(line: string): string {
  const searchStart = line.lastIndexOf('"') + 1;
  const commentOffset = line.slice(searchStart).search(/[ \t](#|\/\/) /);
  return commentOffset < 0 ? line : line.slice(0, searchStart + commentOffset);
}
