// Removes the notes that a spreadsheet has beside its table, such as the initial weights.
import { isNumericCell } from './cell-values.ts';
import { type Grid, normalizeRows, type GridRow, MAX_COLUMNS } from './grid.ts';

/** Adjacent columns with an empty column, or the edge of the sheet, on each side. `end` is exclusive. */
interface ColumnBlock {
  start: number;
  end: number;
  /** The numbers of the lines on which the block has a non-empty cell. */
  filledLines: Set<number>;
  /** The numbers of the lines on which the block has a numeric cell. */
  numericLines: Set<number>;
  /** The number of lines on which the block has at least three non-empty cells, two of them numeric. */
  pointCount: number;
}

const SAMPLE_ROW_COUNT = 300;

/** Clears each block of columns whose rows do not align with the table's. The other columns keep their indexes. */
export function removeSideNotes(grid: Grid): Grid {
  const blocks = findColumnBlocks(grid.rows);
  const [mainBlock] = blocks.toSorted(
    (first, second) => second.pointCount - first.pointCount || second.numericLines.size - first.numericLines.size,
  );
  const noteBlocks = blocks.filter((block) => mainBlock && block !== mainBlock && isSideNote(block, mainBlock));
  const remainingWidth = blocks.reduce(
    (sum, block) => sum + (noteBlocks.includes(block) ? 0 : getBlockWidth(block)),
    0,
  );
  if (noteBlocks.length === 0 || remainingWidth < 3) return grid;

  const isColumnRemoved = new Uint8Array(MAX_COLUMNS);
  for (const { start, end } of noteBlocks) isColumnRemoved.fill(1, start, end);
  const rows = normalizeRows(
    grid.rows.map(({ line, cells }) => ({
      line,
      cells: cells.map((cell, index) => (isColumnRemoved[index] ? '' : cell)),
    })),
  );
  const formattedRanges = noteBlocks
    .map(({ start, end }) => (end - start > 1 ? `${start + 1}–${end}` : String(end)))
    .join(', ');
  return {
    ...grid,
    rows,
    notes: [
      ...(grid.notes ?? []),
      `Skipped as notes beside the table: ${/^\d+$/.test(formattedRanges) ? 'column' : 'columns'} ${formattedRanges}.`,
    ],
  };
}

function findColumnBlocks(rows: readonly GridRow[]): ColumnBlock[] {
  const isColumnFilled = new Uint8Array(MAX_COLUMNS + 1);
  for (const { cells } of rows) {
    // `checkTableSize` rejects a table of this width later.
    if (cells.length > MAX_COLUMNS) return [];
    for (const [index, cell] of cells.entries()) if (cell !== '') isColumnFilled[index] = 1;
  }
  const ranges: [start: number, end: number][] = [];
  for (let start = isColumnFilled.indexOf(1); start >= 0;) {
    const end = isColumnFilled.indexOf(0, start);
    ranges.push([start, end]);
    start = isColumnFilled.indexOf(1, end);
  }
  const sampleRows = rows.slice(0, SAMPLE_ROW_COUNT);
  return ranges.length < 2 ? [] : ranges.map(([start, end]) => measureBlock(sampleRows, start, end));
}

function measureBlock(rows: readonly GridRow[], start: number, end: number): ColumnBlock {
  const block: ColumnBlock = { start, end, filledLines: new Set(), numericLines: new Set(), pointCount: 0 };
  for (const { line, cells } of rows) {
    const filledCells = cells.slice(start, end).filter(Boolean);
    const numberCount = filledCells.filter(isNumericCell).length;
    if (filledCells.length > 0) block.filledLines.add(line);
    if (numberCount > 0) block.numericLines.add(line);
    if (numberCount >= 2 && filledCells.length >= 3) block.pointCount++;
  }
  return block;
}

/** A second table is not a note: the user chooses between the two. */
function isSideNote(block: ColumnBlock, mainBlock: ColumnBlock): boolean {
  if (block.pointCount >= 2) return false;
  const lines = [...block.filledLines];
  const isSparse = 2 * lines.filter((line) => mainBlock.numericLines.has(line)).length <= mainBlock.numericLines.size;
  return isSparse || (getBlockWidth(block) > 1 && lines.some((line) => !mainBlock.filledLines.has(line)));
}

function getBlockWidth({ start, end }: ColumnBlock): number {
  return end - start;
}
