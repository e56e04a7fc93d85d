import { runInTimeSlices } from './time-slicing.ts';

const LINES_PER_PART = 500;

export function downloadBlob(fileName: string, blob: Blob): void {
  const objectUrl = URL.createObjectURL(blob);
  Object.assign(document.createElement('a'), { href: objectUrl, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(objectUrl), 60_000);
}

/**
 * Saves `lines` as a file. They are consumed in time slices and moved into Blobs of `LINES_PER_PART` lines, which the
 * browser stores outside the JavaScript heap.
 */
export function downloadTextFile(fileName: string, mimeType: string, lines: Iterable<string>): Promise<void> {
  function* saveLines(): Generator<void> {
    const parts: Blob[] = [];
    let bufferedLines: string[] = [];
    for (const line of lines) {
      if (bufferedLines.push(line) < LINES_PER_PART) continue;
      parts.push(new Blob([bufferedLines.join('')]));
      bufferedLines = [];
      yield;
    }
    downloadBlob(fileName, new Blob([...parts, ...bufferedLines], { type: mimeType }));
  }

  return new Promise((resolve) => runInTimeSlices(saveLines(), resolve));
}
