import { strToU8, zipSync } from 'fflate';

type Cell = string | number | boolean | null | { stored: string };

const SPREADSHEET_NAMESPACE = 'http://schemas.openxmlformats.org/spreadsheetml/2006/main';
const RELATIONSHIPS_NAMESPACE = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';

/** Builds a minimal xlsx file from `sheets`. `extraXml` is appended to each sheet's `sheetData` element. */
export function buildWorkbook(sheets: Record<string, Cell[][]>, extraXml = '') {
  const entries = Object.entries(sheets);
  const formatSheets = (formatSheet: (name: string, sheetNumber: number) => string) =>
    entries.map(([name], index) => formatSheet(name, index + 1)).join('');
  const parts = {
    'xl/workbook.xml': `<workbook xmlns="${SPREADSHEET_NAMESPACE}" xmlns:r="${RELATIONSHIPS_NAMESPACE}"><sheets>${formatSheets((name, sheetNumber) => `<sheet name="${name}" sheetId="${sheetNumber}" r:id="r${sheetNumber}"/>`)}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${formatSheets((_, sheetNumber) => `<Relationship Id="r${sheetNumber}" Type="${RELATIONSHIPS_NAMESPACE}/worksheet" Target="worksheets/sheet${sheetNumber}.xml"/>`)}</Relationships>`,
    ...Object.fromEntries(
      entries.map(([, rows], index) => [
        `xl/worksheets/sheet${index + 1}.xml`,
        `<worksheet xmlns="${SPREADSHEET_NAMESPACE}"><sheetData>${rows.map(formatRowXml).join('')}${extraXml}</sheetData></worksheet>`,
      ]),
    ),
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])), {
    level: 1,
  });
}

function formatRowXml(cells: Cell[], rowIndex: number) {
  const cellElements = cells.map((cell, columnIndex) => {
    const referenceAttribute = `r="${String.fromCharCode(65 + columnIndex)}${rowIndex + 1}"`;
    if (cell === null) return '';
    if (typeof cell === 'string') return `<c ${referenceAttribute} t="inlineStr"><is><t>${cell}</t></is></c>`;
    if (typeof cell === 'boolean') return `<c ${referenceAttribute} t="b"><v>${Number(cell)}</v></c>`;
    return `<c ${referenceAttribute}><v>${typeof cell === 'number' ? cell : cell.stored}</v></c>`;
  });
  return `<row r="${rowIndex + 1}">${cellElements.join('')}</row>`;
}
