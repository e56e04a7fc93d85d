// Finds the arrays that MATLAB, Python or R code assigns to variables.
import { type Rejection, createRejection } from '../../rejection.ts';

export interface ArrayCell {
  text: string;
  line: number;
}

export interface ArrayLiteral {
  name: string;
  firstLine: number;
  lastLine: number;
  rows: ArrayCell[][];
  /**
   * Whether the literal is part of a larger expression or contains a call, as in `[1 2] / 10` and `[ones(2, 1); 3]`.
   */
  isComputed: boolean;
}

const MAX_VALUE_COUNT = 1_000_000;
const TOO_MANY_VALUES_REJECTION = createRejection(
  'bad-file',
  `The arrays in this code hold over ${MAX_VALUE_COUNT / 1e6} million values. Save the data as CSV.`,
);

/** `P = [`, `X = np.array([` or `y <- c(`, at the start of a statement. */
const ASSIGNMENT_PATTERN =
  /(?:^|;)[ \t]{0,80}([A-Za-z_][\w.]{0,60})[ \t]*(?:=|<-)[ \t]*(?:(?:\w{1,20}\.)?(?:(?:as)?array|matrix|tensor)\(\s*)?(?:\[|c\()/gm;
/** A comment, a MATLAB line continuation, a string, punctuation, or a word with an optional opening parenthesis. */
const TOKEN_PATTERN = /(?:%|#|\/\/).*|\.\.\..*\n|"[^"\n]{0,500}"|'[^'\n]{0,500}'|[[\]();,\n]|[^\s[\]();,]+\(?/g;
const ARRAY_CONSTRUCTOR_PATTERN = /(array|tensor)\($/;
/** What may follow a literal without changing its values: a data type, closing parentheses and a transpose. */
const SUFFIX_PATTERN = /(?:,[^()\n]{0,80}(?=\)))?(?:\s*\))?(?:\.?'|\.T\b|\.reshape\(-1, ?1\))?[ \t]*/y;

/**
 * Returns null if a literal is not closed, or if it is followed by text that is neither an operator nor the end of a
 * statement.
 */
export function findArrayLiterals(text: string): ArrayLiteral[] | Rejection | null {
  const literals: ArrayLiteral[] = [];
  let [offset, line, valueCount] = [0, 1, 0];
  for (;;) {
    ASSIGNMENT_PATTERN.lastIndex = offset;
    const [assignment, name] = ASSIGNMENT_PATTERN.exec(text) ?? [];
    if (assignment === undefined || name === undefined) return literals;
    const bodyStart = ASSIGNMENT_PATTERN.lastIndex;
    const firstLine = line + countLineBreaks(text.slice(offset, bodyStart - assignment.length));
    const body = parseArrayBody(text, bodyStart, firstLine + countLineBreaks(assignment));
    if (!body) return null;
    if ((valueCount += Math.max(1, body.valueCount)) > MAX_VALUE_COUNT) return TOO_MANY_VALUES_REJECTION;

    SUFFIX_PATTERN.lastIndex = body.end;
    const suffix = SUFFIX_PATTERN.exec(text)?.[0] ?? '';
    offset = body.end + suffix.length;
    line = body.lastLine + countLineBreaks(suffix);
    const nextCharacters = text.slice(offset, offset + 2);
    const isStatementEnd = /^([;\n%#]|\/\/|$)/.test(nextCharacters);
    if (!isStatementEnd && !/^[*/+^.-]/.test(nextCharacters)) return null;
    literals.push({
      name,
      firstLine,
      lastLine: line,
      rows: body.rows,
      isComputed: body.hasCall || !isStatementEnd,
    });
  }
}

/**
 * Parses from `bodyStart`, just after the opening bracket, to the matching closing bracket, or until `valueCount`
 * exceeds `MAX_VALUE_COUNT`.
 */
function parseArrayBody(
  text: string,
  bodyStart: number,
  firstLine: number,
): { rows: ArrayCell[][]; end: number; lastLine: number; hasCall: boolean; valueCount: number } | null {
  const rows: ArrayCell[][] = [];
  let row: ArrayCell[] = [];
  let [depth, line, previousToken, hasCall, valueCount] = [1, firstLine, '', false, 0];
  TOKEN_PATTERN.lastIndex = bodyStart;
  for (let match = TOKEN_PATTERN.exec(text); match; match = TOKEN_PATTERN.exec(text)) {
    const [token] = match;
    if (token.endsWith('\n')) line++;
    if (/^(%|#|\/\/|\.\.\.)/.test(token)) continue;

    const isClosingBracket = token === ']' || token === ')';
    if (isClosingBracket) depth--;
    else if (token === '[' || token.endsWith('(')) {
      depth++;
      hasCall ||= token.length > 1 && !ARRAY_CONSTRUCTOR_PATTERN.test(token);
    } else if (!/^[;,\n]$/.test(token)) {
      row.push({ text: token.replace(/^(["'])(.*)\1$/, '$2'), line });
      valueCount++;
    }

    // A line break after a comma continues a list. Any other ends a row, as in MATLAB.
    const isRowEnd = depth <= 1 && (isClosingBracket || token === ';' || (token === '\n' && previousToken !== ','));
    if (isRowEnd && row.length > 0) {
      rows.push(row);
      row = [];
    }
    if (depth === 0 || valueCount > MAX_VALUE_COUNT)
      return { rows, end: TOKEN_PATTERN.lastIndex, lastLine: line, hasCall, valueCount };
    previousToken = token;
  }
  return null;
}

function countLineBreaks(text: string): number {
  return text.split('\n').length - 1;
}
