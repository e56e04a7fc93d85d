// Builds zip files and deflate streams, including ones that no ordinary writer produces.
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';

export type ZipParts = Record<string, string>;

export function extractZipParts(zip: Uint8Array): ZipParts {
  return Object.fromEntries(Object.entries(unzipSync(zip)).map(([name, bytes]) => [name, strFromU8(bytes)]));
}

export function createZip(parts: ZipParts): Uint8Array {
  const entries = Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)] as const);
  return zipSync(Object.fromEntries(entries), { level: 1, mtime: '2020-01-01' });
}

/** Returns one unterminated deflate block, in which every byte after the header inflates to 1,032 zeros. */
export function createDeflateBomb(byteLength: number): Buffer {
  const encodeBits = (value: number, bitCount: number) =>
    [...value.toString(2).padStart(bitCount, '0')].reverse().join('');
  // The code lengths are written with 0 for a run of unused symbols, 10 for a length of 1, and 11 for 2.
  const encodeUnusedSymbols = (symbolCount: number) => `0${encodeBits(symbolCount - 11, 7)}`;
  const bits = [
    ...['1', encodeBits(2, 2), encodeBits(29, 5), encodeBits(0, 5), encodeBits(14, 4)],
    ...[0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 2].map((codeLength) => encodeBits(codeLength, 3)),
    ...['11', encodeUnusedSymbols(138), encodeUnusedSymbols(117), '11', encodeUnusedSymbols(28), '10', '10'],
    // One literal zero. The zero bits that follow each copy the last byte 258 times.
    '10',
  ].join('');
  const stream = Buffer.alloc(byteLength);
  [...bits].forEach(
    (bit, bitIndex) => (stream[bitIndex >> 3] = (stream[bitIndex >> 3] ?? 0) | (Number(bit) << (bitIndex & 7))),
  );
  return stream;
}

/** Returns a zip file whose entries all point to the same `data`, and all declare an uncompressed size of one byte. */
export function createZipWithFalseSizes(data: Uint8Array, method: 'stored' | 'deflated', entryCount: number): Buffer {
  const localHeader = Buffer.alloc(30);
  localHeader.writeUInt32LE(0x04034b50);
  const centralDirectory = Buffer.concat(
    Array.from({ length: entryCount }, (_, index) => {
      const [entry, name] = [Buffer.alloc(46), Buffer.from(`xl/${index}.xml`)];
      entry.writeUInt32LE(0x02014b50);
      entry.writeUInt16LE(method === 'stored' ? 0 : 8, 10);
      entry.writeUInt32LE(data.length, 20);
      entry.writeUInt32LE(1, 24);
      entry.writeUInt16LE(name.length, 28);
      return Buffer.concat([entry, name]);
    }),
  );
  const endRecord = Buffer.alloc(22);
  endRecord.writeUInt32LE(0x06054b50);
  endRecord.writeUInt16LE(entryCount, 8);
  endRecord.writeUInt16LE(entryCount, 10);
  endRecord.writeUInt32LE(centralDirectory.length, 12);
  endRecord.writeUInt32LE(localHeader.length + data.length, 16);
  return Buffer.concat([localHeader, data, centralDirectory, endRecord]);
}

/** Returns a zip file with every size, offset and count in a Zip64 field, as a streaming writer produces. */
export function createZip64(parts: ZipParts): Buffer {
  const createRecord = (byteLength: number, signature: number, uint64ValuesByOffset: Record<number, number> = {}) => {
    const bytes = Buffer.alloc(byteLength);
    bytes.writeUInt32LE(signature);
    for (const [offset, value] of Object.entries(uint64ValuesByOffset))
      bytes.writeBigUInt64LE(BigInt(value), Number(offset));
    return bytes;
  };
  let fileData = Buffer.alloc(0);
  const entries = Object.entries(parts).map(([name, xml]) => {
    const data = Buffer.from(xml);
    const entry = createRecord(46, 0x02014b50).fill(255, 20, 28).fill(255, 42);
    entry.writeUInt16LE(name.length, 28);
    entry.writeUInt16LE(28, 30);
    const extraField = createRecord(28, 0x00180001, { 4: data.length, 12: data.length, 20: fileData.length });
    fileData = Buffer.concat([fileData, createRecord(30, 0x04034b50), data]);
    return Buffer.concat([entry, Buffer.from(name), extraField]);
  });
  const centralDirectory = Buffer.concat(entries);
  return Buffer.concat([
    fileData,
    centralDirectory,
    createRecord(56, 0x06064b50, {
      24: entries.length,
      32: entries.length,
      40: centralDirectory.length,
      48: fileData.length,
    }),
    createRecord(20, 0x07064b50, { 8: fileData.length + centralDirectory.length }),
    createRecord(22, 0x06054b50).fill(255, 8, 20),
  ]);
}
