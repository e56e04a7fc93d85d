import { importDataset } from '#lib/formats/datasets/dataset-extraction.ts';
import type { ImportOptions } from '#lib/formats/datasets/import-options.ts';
import { parseTableFile } from '#lib/formats/datasets/table-file.ts';
import { isRejection } from '#lib/rejection.ts';

/** Imports the first table in `file`. */
export async function importFile(file: string | Uint8Array, importOptions: ImportOptions = {}) {
  const tables = await parseTableFile(Buffer.from(file));
  return isRejection(tables) ? tables : importDataset(tables[0], importOptions, 'Test').outcome;
}

export async function getPointsOrMessage(file: string | Uint8Array, importOptions?: ImportOptions): Promise<string> {
  const outcome = await importFile(file, importOptions);
  return 'dataset' in outcome ? outcome.dataset.points.join(' ') : outcome.message;
}
