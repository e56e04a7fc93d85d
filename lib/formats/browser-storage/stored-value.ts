// Typed, versioned access to browser storage. The student page inlines this file, so it imports no schema library.

/** `localStorage` or an equivalent. All of a browser's tabs share it. */
export interface Storage {
  get(key: string): string | null;
  set(key: string, value: string | null): void;
}

type JsonRecord = Record<string, unknown>;

export interface StorageCodec<T> {
  /**
   * Validates parsed JSON of any format up to `STORAGE_FORMAT`. `json` is undefined if the key is absent or its value
   * is not JSON. Never throws: omits invalid entries, and returns a default for an invalid value.
   */
  decode(json: unknown): T;
  /** Names every stored field, so that the in-memory type can change without changing the stored bytes. */
  encode(value: T): JsonRecord | JsonRecord[];
}

export interface StoredValue<T> {
  read(): T;
  /** Null deletes the value. */
  write(value: T | null): void;
}

/** Written to the `format` field of each top-level record. Format 1 has no such field. */
const STORAGE_FORMAT = 2;

export function openStoredValue<T>(storage: Storage, key: string, codec: StorageCodec<T>): StoredValue<T> {
  const addFormat = (record: JsonRecord): JsonRecord => ({ format: STORAGE_FORMAT, ...record });
  const storedText = openStoredText(storage, key);
  return {
    read: () => codec.decode(parseJson(storedText.read())),
    write(value) {
      const json = value === null ? null : codec.encode(value);
      storedText.write(json && JSON.stringify(Array.isArray(json) ? json.map(addFormat) : addFormat(json)));
    },
  };
}

/** Plain text. A value that does not match `pattern` is read as null. */
export function openStoredText(storage: Storage, key: string, pattern?: RegExp): StoredValue<string | null> {
  /** A value in a newer format is neither read nor overwritten: this format then uses a suffixed key. */
  const resolveKey = (): string => (isNewerFormat(storage.get(key)) ? `${key}:format-${STORAGE_FORMAT}` : key);
  return {
    read() {
      const text = storage.get(resolveKey());
      return text !== null && pattern?.test(text) === false ? null : text;
    },
    write: (text) => storage.set(resolveKey(), text),
  };
}

/** Returns `json` as a record, or an empty record if it is not an object. */
export function getFields(json: unknown): JsonRecord {
  return typeof json === 'object' && json !== null ? (json as JsonRecord) : {};
}

/** Decodes each entry of the array `json`, and omits those for which `decodeEntry` returns null. */
export function decodeEntries<T>(json: unknown, decodeEntry: (fields: JsonRecord) => T | null): T[] {
  if (!Array.isArray(json)) return [];
  return json.map((entry) => decodeEntry(getFields(entry))).filter((entry) => entry !== null);
}

export function isCount(json: unknown): json is number {
  return Number.isSafeInteger(json) && (json as number) >= 0;
}

function isNewerFormat(text: string | null): boolean {
  return [parseJson(text)].flat().some((record) => {
    const { format } = getFields(record);
    return isCount(format) && format > STORAGE_FORMAT;
  });
}

/** Returns undefined if `text` is not JSON. */
export function parseJson(text: string | null): unknown {
  try {
    return text === null ? undefined : JSON.parse(text);
  } catch {
    return undefined;
  }
}
