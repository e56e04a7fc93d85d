// Parses the LIBSVM and SVMlight format: a label, then `index:value` for each non-zero feature.
import { type Rejection, createRejection } from '../../rejection.ts';
import { checkTableSize, type Grid, normalizeRows, quoteCell } from './grid.ts';

const INSTANCE_START_PATTERN = /^[^\s:,;]+\s+(qid:\d+\s+)?\d+:[^\s:]+(\s|$)/;
const ENTRY_PATTERN = /^(\d+):([^:]+)$/;

/** Returns null unless most of the `lines` that have more than a label are in this format. */
export function parseLibsvm(lines: readonly string[]): Grid | Rejection | null {
  const dataLines = lines
    .map((text, index) => ({ line: index + 1, text: (text.split('#', 1)[0] ?? '').trim() }))
    .filter(({ text }) => text !== '');
  const linesWithFeatures = dataLines.filter(({ text }) => /[\s,;|:]/.test(text));
  if (2 * linesWithFeatures.filter(({ text }) => INSTANCE_START_PATTERN.test(text)).length <= linesWithFeatures.length)
    return null;

  const instances: { line: number; label: string; features: Map<number, string> }[] = [];
  // Indexes are 1-based, unless the file contains index 0, as scikit-learn's files do.
  let [firstIndex, lastIndex] = [1, 1];
  for (const { line, text } of dataLines) {
    const [label = '', ...entries] = text.split(/\s+/).filter((token) => !token.startsWith('qid:'));
    if (label.includes(':'))
      return createRejection('bad-file', `Line ${line} starts with ${quoteCell(label)}. Put the label first.`);
    const features = new Map<number, string>();
    for (const entry of entries) {
      const [, digits, value] = ENTRY_PATTERN.exec(entry) ?? [];
      const index = Number(digits);
      if (value === undefined || features.has(index)) {
        return createRejection(
          'bad-file',
          `Line ${line}: ${quoteCell(entry)} is not valid LIBSVM. Write each feature once, as index:value.`,
        );
      }
      features.set(index, value);
      [firstIndex, lastIndex] = [Math.min(firstIndex, index), Math.max(lastIndex, index)];
    }
    instances.push({ line, label, features });
  }

  const featureCount = Math.max(2, lastIndex - firstIndex + 1);
  const sizeRejection = checkTableSize(instances.length, featureCount + 1);
  if (sizeRejection) return sizeRejection;
  const featureIndexes = Array.from({ length: featureCount }, (_, offset) => firstIndex + offset);
  return {
    rows: normalizeRows(
      instances.map(({ line, label, features }) => ({
        line,
        cells: [...featureIndexes.map((index) => features.get(index) ?? '0'), label],
      })),
    ),
    schema: {
      headings: [...featureIndexes.map((_, offset) => `x${offset + 1}`), 'label'],
      labelIndex: featureCount,
    },
  };
}
