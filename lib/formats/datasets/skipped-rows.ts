import { formatCount, formatGroupedInteger } from '../../notation/notation.ts';

export interface SkippedRows {
  reason: string;
  lines: number[];
}

const MAX_LISTED_RANGES = 200;

/** Returns a message such as `3 rows skipped (missing value): lines 5, 101–102`. */
export function formatSkippedRows({ reason, lines }: SkippedRows): string {
  const ranges: [number, number][] = [];
  // One line can hold several points.
  const distinctLines = [...new Set(lines)].sort((first, second) => first - second);
  for (const line of distinctLines) {
    const lastRange = ranges.at(-1);
    if (lastRange?.[1] === line - 1) lastRange[1] = line;
    else ranges.push([line, line]);
  }
  const formattedRanges = ranges
    .slice(0, MAX_LISTED_RANGES)
    .map(([firstLine, lastLine]) => (firstLine === lastLine ? firstLine : `${firstLine}–${lastLine}`));
  return `${formatCount(lines.length, 'row', formatGroupedInteger)} skipped (${reason}): line${distinctLines.length === 1 ? '' : 's'} ${formattedRanges.join(', ')}${ranges.length > MAX_LISTED_RANGES ? ', …' : ''}`;
}
