// Measures the grid that the xlsx reader would allocate for a sheet. That reader is lenient, so any irregular markup is
// rejected here.

export interface SheetDimensions {
  /** Up to the last row and the last column in use. */
  rowCount: number;
  columnCount: number;
  /** Includes the trailing rows that have only formatting. */
  totalRowCount: number;
}

const ATTRIBUTE_PATTERN = /\s+([\w.:-]+)\s*=\s*("[^"<]*"|'[^'<]*')/y;
const TAG_END_PATTERN = /\s*(\/?)>/y;
const ADDRESS_PATTERNS = { row: /^()(\d+)$/, c: /^([A-Z]+)(\d+)$/ };

/** Text, a tag, a comment, CDATA or a declaration. */
const TOKEN_PATTERN =
  /[^<]+|<(?![!?])[^"'<>]*(?:(?:"[^"<]*"|'[^'<]*')[^"'<>]*)*>|<!--.*?-->|<!\[CDATA\[.*?\]\]>|<\?.*?\?>/sy;
/** A cell holds up to 32,767 characters, and each may be written as an entity. */
const MAX_TOKEN_LENGTH = 400_000;

/** The xlsx reader parses a sheet in chunks of decreasing size, and rescans an unfinished token for each chunk. */
export function hasOnlyShortTokens(xml: string): boolean {
  for (let offset = 0; offset < xml.length; offset = TOKEN_PATTERN.lastIndex) {
    TOKEN_PATTERN.lastIndex = offset;
    if (!TOKEN_PATTERN.test(xml) || TOKEN_PATTERN.lastIndex - offset > MAX_TOKEN_LENGTH) return false;
  }
  return true;
}

/** Matches the start of each element whose name matches `namePattern`, with any namespace prefix. */
export function findStartTags(xml: string, namePattern: string): Iterable<RegExpExecArray> {
  return xml.matchAll(new RegExp(`<(?![/?!])(?:[^\\s<>:]*:)?(${namePattern})(?![\\w.:-])`, 'g'));
}

/** Returns null if `xml` has row or cell markup that no spreadsheet application writes. */
export function measureSheet(xml: string): SheetDimensions | null {
  const dimensions = { rowCount: 0, columnCount: 1, totalRowCount: 0 };
  let hasSheetDataStarted = false;
  for (const { 0: tagStart, 1: elementName, index } of findStartTags(xml, 'sheetData|row|c')) {
    if (elementName === 'sheetData') {
      if (hasSheetDataStarted) return null;
      hasSheetDataStarted = true;
    } else if (hasSheetDataStarted) {
      const tag = parseTagAttributes(xml, index + tagStart.length);
      if (!tag) return null;
      const address =
        tag.address === undefined ? [] : ADDRESS_PATTERNS[elementName === 'c' ? 'c' : 'row'].exec(tag.address);
      if (!address) return null;

      const [, columnLetters = '', rowDigits = '0'] = address;
      const rowNumber = Number(rowDigits);
      dimensions.totalRowCount = Math.max(rowNumber, dimensions.totalRowCount + Number(elementName === 'row'));
      // A row without a row number is padded to the full width, even if it is empty.
      if (tag.isEmpty && rowNumber > 0) continue;
      dimensions.rowCount = Math.max(dimensions.totalRowCount, 1);
      dimensions.columnCount = Math.max(dimensions.columnCount, parseColumnNumber(columnLetters));
    }
  }
  return dimensions;
}

function parseTagAttributes(xml: string, startOffset: number): { address?: string; isEmpty: boolean } | null {
  let address: string | undefined;
  let offset = (ATTRIBUTE_PATTERN.lastIndex = startOffset);
  for (let match; (match = ATTRIBUTE_PATTERN.exec(xml)); offset = ATTRIBUTE_PATTERN.lastIndex) {
    const [, attributeName = '', quotedValue = ''] = match;
    if (attributeName !== 'r' && !attributeName.endsWith(':r')) continue;
    if (address !== undefined) return null;
    address = quotedValue.slice(1, -1);
  }
  TAG_END_PATTERN.lastIndex = offset;
  const tagEndMatch = TAG_END_PATTERN.exec(xml);
  return tagEndMatch && { address, isEmpty: tagEndMatch[1] === '/' };
}

function parseColumnNumber(columnLetters: string): number {
  let columnNumber = 0;
  for (const letter of columnLetters) columnNumber = 26 * columnNumber + parseInt(letter, 36) - 9;
  return columnNumber;
}
