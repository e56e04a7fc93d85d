// Parses Weka's ARFF format: attribute declarations, then dense or sparse instances.
import { type Rejection, createRejection } from '../../rejection.ts';
import { checkTableSize, type Grid, normalizeRows, type GridRow, quoteCell } from './grid.ts';

const ATTRIBUTE_PATTERN = /^\s*@attribute\s+('[^']*'|"[^"]*"|[^\s{]+)\s*(.*)/i;
const DATA_SECTION_PATTERN = /^\s*@data\b/i;
/** A quoted value, a bare value, a comma, a brace or a comment. */
const TOKEN_PATTERN = /'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|[,{}]|%.*|[^\s,{}%]+/g;

interface Attribute {
  name: string;
  isNominal: boolean;
  /** The value that a sparse instance omits: 0, or the first value of a nominal attribute. */
  omittedValue: string;
}

/** Returns null unless `lines` declare attributes and then data. */
export function parseArff(lines: readonly string[]): Grid | Rejection | null {
  const dataIndex = lines.findIndex((line) => DATA_SECTION_PATTERN.test(line));
  const attributes = lines.slice(0, Math.max(0, dataIndex)).flatMap(parseAttribute);
  if (attributes.length === 0) return null;

  const instances = lines
    .map((text, index) => ({ line: index + 1, text }))
    .filter(({ text }, index) => index > dataIndex && !/^\s*(%|$)/.test(text));
  const sizeRejection = checkTableSize(instances.length, attributes.length);
  if (sizeRejection) return sizeRejection;

  const rows: GridRow[] = [];
  for (const { line, text } of instances) {
    const tokens = splitTokens(text);
    const values = tokens[0] === '{' ? expandSparseInstance(tokens, attributes) : parseDenseInstance(tokens);
    if (values?.length !== attributes.length) {
      return createRejection(
        'bad-file',
        `Line ${line}: ${quoteCell(text.trim())} does not match the ${attributes.length} attributes. Give one value for each, with ? for a missing one.`,
      );
    }
    rows.push({ line, cells: values });
  }

  const nominalCount = attributes.filter(({ isNominal }) => isNominal).length;
  return {
    rows: normalizeRows(rows),
    schema: {
      headings: attributes.map(({ name }) => name),
      labelIndex: nominalCount === 1 ? attributes.findIndex(({ isNominal }) => isNominal) : undefined,
    },
  };
}

function parseAttribute(line: string): Attribute[] {
  const [, name, type = ''] = ATTRIBUTE_PATTERN.exec(line) ?? [];
  if (name === undefined) return [];
  const isNominal = type.startsWith('{');
  return [
    {
      name: unquoteToken(name),
      isNominal,
      omittedValue: isNominal ? unquoteToken(splitTokens(type)[1] ?? '') : '0',
    },
  ];
}

function splitTokens(text: string): string[] {
  return (text.match(TOKEN_PATTERN) ?? []).filter((token) => !token.startsWith('%'));
}

/** Values are separated by commas, or by whitespace in a line that has none. An instance weight, `{2}`, is dropped. */
function parseDenseInstance(tokens: readonly string[]): string[] {
  const weightIndex = tokens.indexOf('{');
  const valueTokens = weightIndex < 0 ? tokens : tokens.slice(0, weightIndex);
  if (!valueTokens.includes(',')) return valueTokens.map(unquoteToken);

  const values: string[][] = [[]];
  for (const token of valueTokens) {
    if (token === ',') values.push([]);
    else values.at(-1)?.push(unquoteToken(token));
  }
  if (valueTokens.at(-1) === ',') values.pop();
  return values.map((words) => words.join(' '));
}

/** Expands `{0 1.5, 2 yes}`, whose indexes are 0-based. Returns null if an index is out of range for `attributes`. */
function expandSparseInstance(tokens: readonly string[], attributes: readonly Attribute[]): string[] | null {
  const values = attributes.map(({ omittedValue }) => omittedValue);
  const entries = tokens.slice(1, tokens.indexOf('}')).filter((token) => token !== ',');
  for (let offset = 0; offset < entries.length; offset += 2) {
    const [index = '', value] = entries.slice(offset, offset + 2);
    if (!/^\d+$/.test(index) || Number(index) >= values.length || value === undefined) return null;
    values[Number(index)] = unquoteToken(value);
  }
  return tokens.includes('}') ? values : null;
}

function unquoteToken(token: string): string {
  return /^(['"]).*\1$/.test(token) ? token.slice(1, -1).replace(/\\(.)/g, '$1') : token;
}
