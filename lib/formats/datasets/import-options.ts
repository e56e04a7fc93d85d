// Infers which columns and classes to import. An option that the file does not determine stays unset, for the user to
// set.
import type { Pair } from '../../perceptron/perceptron.ts';
import type { DecimalMark } from '../text/decimal-mark.ts';
import { LABEL_HEADING_PATTERN } from './cell-values.ts';
import { type Column, hasRepeatedHeading, omitEmptyColumns } from './column.ts';
import type { Table } from './table.ts';

/** Columns are identified by index, and classes by their `normalizeClassName` key. */
export interface ImportOptions {
  features?: Pair<number>;
  label?: number;
  positive?: string;
  negative?: string;
  decimal?: DecimalMark;
}

const INDEX_HEADING_PATTERN = /^(id|index|idx|#|no\.?|nr\.?|row(\.?names?)?|unnamed: 0)$/i;
/** Headings that identify an index column only if its values are also sequential. */
const COUNTER_HEADING_PATTERN =
  /^([ijkn№]|num(ber)?|s[lr]?\.? ?no\.?|(point|sample|example|pattern|instance|case|obs(ervation)?|row)( ?(#|no\.?|number))?|.*[ _.]id)$/i;

const FEATURE_HEADING_PATTERN = /^x_?(\d+|[₁₂])$/i;
const COMMENT_HEADING_PATTERN = /^(notes?|remarks?|comments?|description)$/i;

const POSITIVE_CLASS_PATTERN = /^(1|true|t|yes|y|pos(itive)?|plus|wahr|vrai|verdadero|ja|oui|истина|[⊕✓✔])$/;
const NEGATIVE_CLASS_PATTERN = /^(-1|0|false|f|no|n|neg(ative)?|minus|falsch|faux|falso|nein|non|ложь|[⊖✗✘])$/;

export function inferImportOptions(table: Table, explicitOptions: ImportOptions): ImportOptions {
  const columns = listDataColumns(table, explicitOptions);
  const label = explicitOptions.label ?? inferLabelIndex(table, columns, explicitOptions);
  const numericColumns = columns.filter(({ index, dataType }) => index !== label && dataType === 'numeric');
  const isReversed = /^(x_?[2₂] x_?[1₁]|y x)$/i.test(numericColumns.map(({ name }) => name).join(' '));
  const [firstColumn, secondColumn, thirdColumn] = isReversed ? numericColumns.toReversed() : numericColumns;
  const canInferFeatures = firstColumn && secondColumn && !thirdColumn && label !== undefined;
  const features =
    explicitOptions.features ?? (canInferFeatures ? ([firstColumn.index, secondColumn.index] as const) : undefined);
  const classes = label === undefined ? null : table.columns[label]?.classes;
  return {
    ...explicitOptions,
    label,
    features,
    ...(classes && assignClassSigns([...classes.keys()], explicitOptions)),
  };
}

function inferLabelIndex(table: Table, columns: Column[], explicitOptions: ImportOptions): number | undefined {
  const availableColumns = columns.filter(({ index }) => !explicitOptions.features?.includes(index));
  const labelColumn =
    availableColumns.find(({ index }) => index === table.labelIndex) ??
    findLabelColumn(availableColumns, columns.length, explicitOptions) ??
    getSingleColumn(findLabelCandidates(table, explicitOptions));
  // A repeated heading such as `x1` is another class's feature, whatever values its column holds.
  const isFeature =
    labelColumn && FEATURE_HEADING_PATTERN.test(labelColumn.name) && hasRepeatedHeading(columns, labelColumn.name);
  return isFeature ? undefined : labelColumn?.index;
}

/**
 * Returns the columns whose values could be classes: at most two values of any type, or a few repeated strings or
 * integers.
 */
export function findLabelCandidates(table: Table, explicitOptions: ImportOptions): Column[] {
  return listDataColumns(table, explicitOptions).filter((column) => {
    const { index, dataType, classes } = column;
    if (!classes || explicitOptions.features?.includes(index)) return false;
    const isDiscrete = dataType === 'text' || hasIntegerClasses(column);
    return classes.size <= 2 || (isDiscrete && classes.size < Math.max(4, table.rows.length));
  });
}

function hasIntegerClasses({ classes }: Column): boolean {
  return [...(classes?.keys() ?? [])].every((key) => /^-?\d+$/.test(key));
}

function getSingleColumn(columns: readonly Column[]): Column | undefined {
  return columns.length === 1 ? columns[0] : undefined;
}

/** Returns the columns other than those that are empty, or that hold only row names, row numbers or comments. */
function listDataColumns(
  { columns, rows, labelIndex }: Table,
  { label = labelIndex, features }: ImportOptions,
): Column[] {
  const nonEmptyColumns = omitEmptyColumns(columns);
  const hasNamedFeatures = nonEmptyColumns.filter(({ name }) => FEATURE_HEADING_PATTERN.test(name)).length >= 2;
  const isIndexColumn = ({ index, name, dataType }: Column): boolean => {
    if (index === label || features?.includes(index) || FEATURE_HEADING_PATTERN.test(name)) return false;
    // Of the numeric columns, only the first can be a row index without an index heading.
    if (dataType !== 'text' && index !== nonEmptyColumns[0]?.index && !INDEX_HEADING_PATTERN.test(name)) return false;
    const values = rows.map(({ cells }) => cells[index] ?? '');
    const areValuesDistinct = new Set(values).size === rows.length;
    const isUnique = rows.length > 2 && areValuesDistinct;
    if (INDEX_HEADING_PATTERN.test(name)) return areValuesDistinct;
    if (nonEmptyColumns.length <= 3 || dataType === 'text') return nonEmptyColumns.length > 3 && isUnique;
    const isSequential =
      values.every((value, rowIndex) => Number(value) === rowIndex + Number(values[0])) &&
      /^[01]$/.test(values[0] ?? '');
    const hasNoHeading = name === '' && columns.some((column) => column.name !== '');
    // Under any other heading, such as "week", the sequence 1, 2, 3 may be a feature.
    const canBeCounter = /^\d*$/.test(name) || COUNTER_HEADING_PATTERN.test(name) || hasNamedFeatures;
    return (isSequential && canBeCounter) || (isUnique && hasNoHeading);
  };
  const nonIndexColumns = nonEmptyColumns.filter((column) => !isIndexColumn(column));
  const isCommentColumn = ({ index, name, dataType, classes }: Column): boolean => {
    if (dataType === 'text' && name === '' && columns[index - 1]?.name) return true;
    const classEntries = [...(classes?.values() ?? [])];
    const isSparse = classes !== null && 2 * classEntries.reduce((sum, { count }) => sum + count, 0) < rows.length;
    // "Note" means a grade in French and German, so a dense numeric column is never a comment column.
    return dataType === 'text'
      ? COMMENT_HEADING_PATTERN.test(name) || classEntries.length < 2 || isSparse
      : COMMENT_HEADING_PATTERN.test(name) && isSparse;
  };
  const nonCommentColumns = nonIndexColumns.filter((column) => column.index === label || !isCommentColumn(column));
  return nonCommentColumns.length >= 3 ? nonCommentColumns : nonIndexColumns;
}

function findLabelColumn(
  columns: Column[],
  dataColumnCount: number,
  { positive, negative }: ImportOptions,
): Column | undefined {
  const findUniqueColumn = (predicate: (column: Column) => boolean): Column | undefined =>
    getSingleColumn(columns.filter(predicate));
  const isBinary = ({ classes }: Column): boolean => classes !== null && classes.size <= 2;
  const hasCanonicalLabels = ({ classes }: Column): boolean =>
    ['-1,1', '0,1'].includes([...(classes?.keys() ?? [])].sort().join());
  const hasSignedLabels = ({ classes }: Column): boolean =>
    classes?.size === 2 && classes.has('-1') && classes.has('1');
  const hasLabelHeading = (column?: Column): boolean =>
    LABEL_HEADING_PATTERN.test(column?.name ?? '') && column?.classes !== null;
  const lastColumn = columns.at(-1);
  const hasXColumn = columns.some(({ name }) => /^x$/i.test(name));
  const selectedKeys = [positive, negative].filter((key) => key !== undefined);

  const identifiedColumn =
    findUniqueColumn(({ name }) => !FEATURE_HEADING_PATTERN.test(name)) ??
    (dataColumnCount === 3 && hasLabelHeading(lastColumn) ? lastColumn : findUniqueColumn(hasLabelHeading)) ??
    findUniqueColumn(
      ({ dataType, classes }) =>
        dataType === 'text' && selectedKeys.length > 0 && selectedKeys.every((key) => classes?.has(key)),
    ) ??
    findUniqueColumn((column) => /^y$/i.test(column.name) && !hasXColumn && isBinary(column));
  if (identifiedColumn) return identifiedColumn;

  if (dataColumnCount > 3) {
    // A last column of −1 and +1 takes precedence over binary features of 0 and 1.
    const isLastColumnSigned =
      columns.every(({ dataType }) => dataType === 'numeric') && lastColumn === findUniqueColumn(hasSignedLabels);
    if (isLastColumnSigned) return lastColumn;
    return findUniqueColumn((column) => (column.dataType === 'text' ? column.classes !== null : isBinary(column)));
  }

  const textColumn = findUniqueColumn(({ dataType }) => dataType === 'text');
  if (textColumn || !lastColumn) return textColumn;
  if (isBinary(lastColumn))
    return !hasCanonicalLabels(lastColumn) && lastColumn.classes?.size === 2 && columns.some(hasSignedLabels)
      ? undefined
      : lastColumn;
  // Three distinct integers may be three classes, in which case the last column is still the label.
  const canBeThreeClasses = lastColumn.classes?.size === 3 && hasIntegerClasses(lastColumn);
  const alternativeColumn =
    findUniqueColumn(hasCanonicalLabels) ??
    (columns[0] && hasCanonicalLabels(columns[0]) ? columns[0] : undefined) ??
    findUniqueColumn(isBinary);
  if (!alternativeColumn) return lastColumn;
  return canBeThreeClasses ? undefined : alternativeColumn;
}

/**
 * Of two classes, the positive one is the one whose name implies it, or else the later in sort order, as in
 * scikit-learn.
 */
function assignClassSigns(
  classKeys: string[],
  { positive, negative }: ImportOptions,
): Pick<ImportOptions, 'positive' | 'negative'> {
  if (classKeys.length > 2) return { positive, negative };
  if (positive !== undefined || negative !== undefined) {
    const otherKey = classKeys.find((key) => key !== positive && key !== negative);
    return { positive: positive ?? otherKey, negative: negative ?? otherKey };
  }
  const getPolarity = (key: string): number =>
    Number(POSITIVE_CLASS_PATTERN.test(key)) - Number(NEGATIVE_CLASS_PATTERN.test(key));
  const [lowerKey, higherKey] = classKeys.toSorted(
    (firstKey, secondKey) =>
      Number(firstKey) - Number(secondKey) ||
      getPolarity(firstKey) - getPolarity(secondKey) ||
      Number(isNegatedName(secondKey, firstKey)) - Number(isNegatedName(firstKey, secondKey)) ||
      firstKey.localeCompare(secondKey, 'en', { numeric: true }),
  );
  if (higherKey !== undefined) return { positive: higherKey, negative: lowerKey };
  return lowerKey !== undefined && getPolarity(lowerKey) < 0 ? { negative: lowerKey } : { positive: lowerKey };
}

/**
 * Whether `key` is `otherKey` with a minus sign or a negating prefix: `y=-1` and `y=+1`, or `not admitted` and
 * `admitted`.
 */
function isNegatedName(key: string, otherKey: string): boolean {
  const [normalizedKey, normalizedOtherKey] = [key.replace(/[−–]/g, '-'), otherKey.replaceAll('+', '')];
  let commonPrefixLength = 0;
  while (
    commonPrefixLength < normalizedOtherKey.length &&
    normalizedKey[commonPrefixLength] === normalizedOtherKey[commonPrefixLength]
  )
    commonPrefixLength++;
  return (
    normalizedKey.slice(commonPrefixLength) === `-${normalizedOtherKey.slice(commonPrefixLength)}` ||
    normalizedKey.replace(/^(not|non|no|un|in)[ _-]?/, '') === normalizedOtherKey
  );
}

/** Whether `key` is a conventional name for the class of this `sign`, such as `yes` for positive. */
export function isConventionalClassName(key: string, sign: 'positive' | 'negative'): boolean {
  return (sign === 'positive' ? POSITIVE_CLASS_PATTERN : NEGATIVE_CLASS_PATTERN).test(key);
}
