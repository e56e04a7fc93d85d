// Loads a dataset from a file. Flags supply the import options that cannot be inferred.
import { createReadStream } from 'node:fs';
import { normalizeClassName } from '#lib/formats/datasets/cell-values.ts';
import { type Column, formatColumnName } from '#lib/formats/datasets/column.ts';
import { type UnresolvedImportOption, importDataset } from '#lib/formats/datasets/dataset-extraction.ts';
import { formatSkippedRows } from '#lib/formats/datasets/skipped-rows.ts';
import { findLabelCandidates, type ImportOptions } from '#lib/formats/datasets/import-options.ts';
import {
  deriveDatasetName,
  MAX_FILE_BYTES,
  type NonEmptyTables,
  parseTableFile,
} from '#lib/formats/datasets/table-file.ts';
import type { Table } from '#lib/formats/datasets/table.ts';
import { formatCount } from '#lib/notation/notation.ts';
import type { Pair } from '#lib/perceptron/perceptron.ts';
import type { Dataset } from '#lib/perceptron/setup.ts';
import { parseWholeNumber } from '#lib/perceptron/number-input.ts';
import type { SetupFlags } from './setup-flags.ts';
import { exitWithError, printNotice, unwrapOrExit, getErrorMessage } from './terminal.ts';

export async function loadDatasetFile(file: string, flags: SetupFlags): Promise<Dataset> {
  const table = selectSheet(unwrapOrExit(await parseTableFile(await readInputBytes(file))), flags.sheet);
  const { columns, label, positive, negative, decimal } = flags;
  const requestedOptions: ImportOptions = {
    features: columns === undefined ? undefined : parseFeatureColumns(table, columns),
    label: label === undefined ? undefined : requireColumnIndex(table, '--label', label),
    positive: positive && normalizeClassName(positive),
    negative: negative && normalizeClassName(negative),
    decimal,
  };

  const { importOptions, outcome: readResult } = importDataset(
    table,
    requestedOptions,
    file === '-' ? 'Standard input' : deriveDatasetName(file),
  );
  const outcome = unwrapOrExit(readResult);
  if ('unresolvedOption' in outcome)
    exitWithError([outcome.message, ...listOptionHints(outcome, table, importOptions)].join('\n'));
  if (table.sheet !== undefined) printNotice(`Sheet: ${table.sheet}.`);
  printNotice(formatImportSummary(table, importOptions, outcome.dataset));
  for (const message of outcome.notes) printNotice(message);
  for (const skippedRows of outcome.skippedRows) printNotice(formatSkippedRows(skippedRows));
  return outcome.dataset;
}

/**
 * Reads `file`, or standard input for "-". Stops just past `MAX_FILE_BYTES`, so that an unbounded input is rejected
 * promptly.
 */
async function readInputBytes(file: string): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let byteCount = 0;
  try {
    for await (const chunk of (file === '-' ? process.stdin : createReadStream(file)) as AsyncIterable<Buffer>) {
      chunks.push(chunk);
      if ((byteCount += chunk.length) > MAX_FILE_BYTES) break;
    }
  } catch (error) {
    exitWithError(`Cannot read ${file} (${getErrorMessage(error)}).`);
  }
  return Buffer.concat(chunks);
}

function selectSheet(tables: NonEmptyTables, sheetName: string | undefined): Table {
  if (sheetName === undefined && tables.length === 1) return tables[0];
  if (tables[0].sheet === undefined) exitWithError('--sheet applies only to a workbook.');
  const matchingTable = tables.find(({ sheet }) => sheet?.toLowerCase() === sheetName?.toLowerCase());
  const reason = sheetName === undefined ? 'More than one sheet has data.' : `No sheet named “${sheetName}” has data.`;
  return (
    matchingTable ??
    exitWithError(`${reason} Choose with --sheet NAME: ${tables.map(({ sheet }) => sheet).join(', ')}.`)
  );
}

/** A numeric `input` is a 1-based position, even if the file's headings are numbers. */
function findColumnIndex({ columns }: Table, input: string): number | undefined {
  const columnName = input.trim().normalize();
  const columnByPosition = columns[(parseWholeNumber(columnName) ?? 0) - 1];
  const filterColumnsByName = (isMatch: (name: string) => boolean): Column[] =>
    columns.filter(({ name }) => name !== '' && isMatch(name.normalize()));
  const exactMatches = filterColumnsByName((name) => name === columnName);
  const [firstMatch, secondMatch] =
    exactMatches.length > 0
      ? exactMatches
      : filterColumnsByName((name) => name.toLowerCase() === columnName.toLowerCase());
  if (secondMatch && !columnByPosition)
    exitWithError(
      `More than one column is named “${columnName}”. Specify its position: ${formatColumnList([firstMatch ?? secondMatch, secondMatch])}.`,
    );
  return (columnByPosition ?? firstMatch)?.index;
}

/** Parses `input` as "A,B". A column name may contain a comma, so each comma is tried as the separator. */
function parseFeatureColumns(table: Table, input: string): Pair<number> {
  const parts = input.split(/[,，]/);
  for (const { index } of input.matchAll(/[,，]/g)) {
    const [firstIndex, secondIndex] = [input.slice(0, index), input.slice(index + 1)].map((columnInput) =>
      findColumnIndex(table, columnInput),
    );
    if (firstIndex !== undefined && secondIndex !== undefined) return [firstIndex, secondIndex];
  }
  if (parts.length === 2) for (const part of parts) requireColumnIndex(table, '--columns', part);
  return exitWithError(`--columns requires two columns, as A,B. The columns are: ${formatColumnList(table.columns)}.`);
}

function requireColumnIndex(table: Table, flag: string, input: string): number {
  return (
    findColumnIndex(table, input) ??
    exitWithError(`${flag}: there is no column “${input}”. The columns are: ${formatColumnList(table.columns)}.`)
  );
}

function formatColumnList(columns: Column[]): string {
  return columns.map(formatColumnName).join(', ');
}

/** Returns a hint for every unresolved option, so that the user needs only one more attempt. */
function listOptionHints(
  { unresolvedOption }: UnresolvedImportOption,
  table: Table,
  { label, features, positive, negative }: ImportOptions,
): string[] {
  const { columns } = table;
  const classes = [...(columns[label ?? -1]?.classes?.values() ?? [])];
  const labelCandidates = findLabelCandidates(table, { features });
  const featureCandidates = columns.filter(({ dataType, index }) => dataType === 'numeric' && index !== label);
  const hasUnresolvedClasses = classes.length > 2 && (positive === undefined || negative === undefined);
  return [
    (unresolvedOption === 'label' || label === undefined) &&
      `Choose the label with --label C: ${formatColumnList(labelCandidates.length > 0 ? labelCandidates : columns)}.`,
    (unresolvedOption === 'features' || !features) &&
      `Choose two features with --columns A,B: ${formatColumnList(featureCandidates)}.`,
    (unresolvedOption === 'classes' || hasUnresolvedClasses) &&
      `Choose two classes with --positive TEXT and --negative TEXT: ${classes.map(({ text, count }) => `${text} (${formatCount(count, 'row')})`).join(', ')}.`,
    unresolvedOption === 'decimal' && 'Specify this file’s decimal separator with --decimal point or --decimal comma.',
  ].filter((hint) => hint !== false);
}

function formatImportSummary(
  { columns }: Table,
  { features = [0, 1], label = 2, positive, negative }: ImportOptions,
  { points }: Dataset,
): string {
  const formatColumn = (index: number): string => formatColumnList(columns.slice(index, index + 1));
  function describeClass(y: 1 | -1, key = ''): string[] {
    const text = columns[label]?.classes?.get(key)?.text;
    const pointCount = points.filter((point) => point[2] === y).length;
    return text ? [`${y === 1 ? '+1' : '-1'} is “${text}” (${formatCount(pointCount, 'point')})`] : [];
  }
  const classDescriptions = [...describeClass(1, positive), ...describeClass(-1, negative)];
  return `Features: columns ${features.map(formatColumn).join(' and ')}. Label: column ${formatColumn(label)}, where ${classDescriptions.join(' and ')}.`;
}
