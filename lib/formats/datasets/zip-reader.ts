import { type FileEntry, Uint8ArrayReader, Uint8ArrayWriter, ZipReader } from '@zip.js/zip.js/lib/zip-core-custom.js';

/** Each extracted file needs a stream, however small it is. A workbook has a few files for each sheet. */
const MAX_EXTRACTED_FILES = 5000;
/** The maximum for a zip file without Zip64. */
const MAX_ENTRIES = 0xffff;

/**
 * Returns the files that match `namePattern`, keyed by name, or null if their total size exceeds `maxBytes`. Throws if
 * `zip` is corrupt, which includes an entry that exceeds its declared size or overlaps another entry.
 */
export async function extractZipFiles(
  zip: Uint8Array,
  namePattern: RegExp,
  maxBytes: number,
): Promise<Map<string, Uint8Array> | null> {
  const reader = new ZipReader(new Uint8ArrayReader(zip), {
    useWebWorkers: false,
    checkOverlappingEntry: true,
    // No entry name is used as a file path, so an absolute name such as /docProps/app.xml is safe.
    filenameValidation: 'tolerant',
  });
  // Every limit is checked before the first entry is decompressed.
  const selectedEntries: FileEntry[] = [];
  let [entryCount, totalBytes] = [0, 0];
  for await (const entry of reader.getEntriesGenerator()) {
    if (++entryCount > MAX_ENTRIES) throw new RangeError(`Zip file has more than ${MAX_ENTRIES} entries.`);
    if (entry.directory || !namePattern.test(entry.filename)) continue;
    if (selectedEntries.push(entry) > MAX_EXTRACTED_FILES)
      throw new RangeError(`Zip file has more than ${MAX_EXTRACTED_FILES} entries that match namePattern.`);
    if ((totalBytes += entry.uncompressedSize) > maxBytes) return null;
  }
  const files = new Map<string, Uint8Array>();
  for (const entry of selectedEntries) files.set(entry.filename, await entry.getData(new Uint8ArrayWriter()));
  return files;
}
