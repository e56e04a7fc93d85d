import { Inflate } from 'fflate';

/** Deflate's maximum compression ratio is 1,032 to 1, so one chunk of this size exceeds `maxBytes` by at most 4 MB. */
const CHUNK_BYTES = 4096;

/**
 * Returns null as soon as the output exceeds `maxBytes`. Throws if the stream is corrupt. `inflateSync` is not used,
 * because it would process gigabytes to the end of the stream even with a small output buffer.
 */
export function inflateWithLimit(compressedBytes: Uint8Array, maxBytes: number): Uint8Array | null {
  const output = new Uint8Array(maxBytes);
  let totalBytes = 0;
  const stream = new Inflate((chunk) => {
    if (totalBytes + chunk.length <= maxBytes) output.set(chunk, totalBytes);
    totalBytes += chunk.length;
  });
  for (let start = 0; start < compressedBytes.length; start += CHUNK_BYTES) {
    const end = start + CHUNK_BYTES;
    stream.push(compressedBytes.subarray(start, end), end >= compressedBytes.length);
    if (totalBytes > maxBytes) return null;
  }
  return output.subarray(0, totalBytes);
}
