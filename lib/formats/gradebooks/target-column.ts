// Validates the instructor's choice of the column to fill.
import { normalizeDecimal } from '../../perceptron/decimal.ts';
import { normalizeNumberInput } from '../../perceptron/number-input.ts';
import { type Rejection, isRejection, createRejection } from '../../rejection.ts';
import { normalizeTitle, type TargetColumn } from './layout.ts';
import type { Gradebook } from './gradebook.ts';

export interface TargetColumnInput {
  /** The index of an existing column, or null for a new one. */
  index: number | null;
  /** Used only for a new column. */
  title: string;
  /** Used only if the export does not give the column's maximum. */
  points: string;
}

const MAX_TITLE_LENGTH = 255;
const MIN_POINTS = 0.01;
const MAX_POINTS = 10_000;

export function resolveTargetColumn(gradebook: Gradebook, input: TargetColumnInput): TargetColumn | Rejection {
  if (gradebook.idColumns.length === 0) {
    return createRejection('bad-options', 'Choose the column that holds the student IDs.');
  }
  const column = gradebook.columns.find(({ index }) => index === input.index);
  if (!column && input.index !== null) {
    return createRejection('bad-options', 'That column cannot take a grade. Choose another, or add a new one.');
  }
  const title = column?.title ?? parseNewTitle(gradebook, input.title);
  if (isRejection(title)) return title;
  const points = column?.points ?? parsePointsInput(input.points);
  return isRejection(points) ? points : { index: input.index, title, points };
}

function parsePointsInput(input: string): number | Rejection {
  const points = Number(normalizeDecimal(normalizeNumberInput(input)));
  if (points >= MIN_POINTS && points <= MAX_POINTS) return points;
  return createRejection('bad-options', `Type the column’s maximum as Points, from ${MIN_POINTS} to ${MAX_POINTS}.`);
}

/** Returns `input` with its whitespace collapsed, or a rejection if the system would not import it as a new column. */
function parseNewTitle({ table, layout }: Gradebook, input: string): string | Rejection {
  const title = input.replace(/[\s\p{Cc}]+/gu, ' ').trim();
  if (title === '') return createRejection('bad-name', 'Type a title for the new column.');
  if (title.length > MAX_TITLE_LENGTH) {
    return createRejection('bad-name', `A title can have up to ${MAX_TITLE_LENGTH} characters.`);
  }
  if (/^[\d\s.,:/%-]+$/.test(title)) {
    return createRejection('bad-name', `A spreadsheet would read “${title}” as a number or a date. Add a word.`);
  }

  const key = normalizeTitle(title);
  const duplicateTitle = table.header.cells.find((cell) => {
    // An export puts an apostrophe before a title that looks like a formula.
    const existingKey = normalizeTitle(cell).replace(/^'/, '');
    return existingKey === key || (layout.titleSuffix && existingKey.replace(layout.titleSuffix, '') === key);
  });
  if (duplicateTitle !== undefined) {
    return createRejection(
      'bad-name',
      `The file already has a column “${duplicateTitle.trim()}”. Choose another title.`,
    );
  }
  const validationError = layout.importer.validateNewTitle?.(title);
  return validationError ? createRejection('bad-name', validationError) : title;
}
