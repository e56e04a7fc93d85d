// Maps stored JSON to in-memory types and back. Each stored name is a string literal beside the field that it maps to,
// so renaming a field in the code changes no stored byte. Decoding stops at the first invalid value.
import { z } from 'zod';

export interface Codec<Value> {
  /** Throws `DecodeError` if `stored` is invalid. */
  decode: (stored: unknown) => Value;
  encode: (value: Value) => unknown;
}

/** Its message never contains a stored value, so it is safe to log. */
export class DecodeError extends Error {
  /** The stored keys and indexes from the root to the invalid value. */
  readonly path: PropertyKey[];

  constructor(message: string, path: PropertyKey[] = []) {
    super(message);
    this.path = path;
  }
}

/** A codec for a value that is stored as it is in memory. */
export function createSchemaCodec<Value>(schema: z.ZodType<Value>): Codec<Value> {
  return {
    decode(stored) {
      const { data, error } = schema.safeParse(stored);
      if (error) throw new DecodeError(error.issues[0]?.message ?? error.name, error.issues[0]?.path);
      return data;
    },
    encode: (value) => value,
  };
}

export const STRING = createSchemaCodec(z.string());
export const NUMBER = createSchemaCodec(z.number());
export const BOOLEAN = createSchemaCodec(z.boolean());

/** Pass the stored values as literals, never as a constant that the rest of the code shares. */
export function createEnumCodec<const Value extends string | number | boolean>(...values: Value[]): Codec<Value> {
  return createSchemaCodec(z.literal(values));
}

export function allowMissing<Value>(codec: Codec<Value>): Codec<Value | undefined> {
  return {
    decode: (stored) => (stored === undefined ? undefined : codec.decode(stored)),
    encode: (value) => (value === undefined ? undefined : codec.encode(value)),
  };
}

export function allowNull<Value>(codec: Codec<Value>): Codec<Value | null> {
  return {
    decode: (stored) => (stored === null ? null : codec.decode(stored)),
    encode: (value) => (value === null ? null : codec.encode(value)),
  };
}

/** Decodes a missing value as `defaultValue`, which is part of the format and must never change. */
export function addDefault<Value>(codec: Codec<Value>, defaultValue: NoInfer<Value>): Codec<Value> {
  return { ...codec, decode: (stored) => (stored === undefined ? defaultValue : codec.decode(stored)) };
}

export function createArrayCodec<Item>(codec: Codec<Item>): Codec<Item[]> & Codec<readonly Item[]> {
  return {
    decode(stored) {
      if (!Array.isArray(stored)) throw new DecodeError('Invalid input: expected array');
      return stored.map((item, index) => decodeChild(codec, item, index));
    },
    encode: (items: readonly Item[]) => items.map((item) => codec.encode(item)),
  };
}

/** Every field of `Value`, optional ones included, with its stored name and its codec. */
export type Fields<Value> = { [Key in keyof Value]-?: readonly [storedName: string, Codec<Value[Key]>] };

type UntypedObject = Record<string, unknown>;

/** `Fields` ties each codec to the type of its field, which `Object.entries` cannot express. */
function listFields(fields: object): [string, readonly [string, Codec<unknown>]][] {
  return Object.entries(fields as Record<string, readonly [string, Codec<unknown>]>);
}

/** Omits undefined fields in both directions, and ignores stored keys that `fields` does not name. */
export function createObjectCodec<Value>(fields: Fields<Value>): Codec<Value> {
  const entries = listFields(fields);
  return {
    decode(stored) {
      const source = requireObject(stored);
      const value: UntypedObject = {};
      for (const [key, [storedName, codec]] of entries) {
        const field = decodeChild(codec, source[storedName], storedName);
        if (field !== undefined) value[key] = field;
      }
      return value as Value;
    },
    encode(value) {
      const stored: UntypedObject = {};
      for (const [key, [storedName, codec]] of entries) {
        const field = codec.encode((value as UntypedObject)[key]);
        if (field !== undefined) stored[storedName] = field;
      }
      return stored;
    },
  };
}

/** Any subset of `fields`. A missing field stays missing, even if its codec has a default. */
export function createPartialCodec<Value>(fields: Fields<Value>): Codec<Partial<Value>> {
  const entries = listFields(fields).map(([key, [storedName, codec]]) => [key, [storedName, allowMissing(codec)]]);
  return createObjectCodec(Object.fromEntries(entries) as Fields<Partial<Value>>);
}

/** Every member of `Union`, with its stored `type` and its other fields. */
export type Variants<Union extends { type: string }> = {
  [Member in Union as Member['type']]: readonly [storedType: string, Fields<Omit<Member, 'type'>>];
};

/** A codec for a union that is discriminated by `type`. Each member also has `sharedFields`. */
export function createUnionCodec<Union extends { type: string }, Shared = unknown>(
  variants: Variants<Union>,
  sharedFields?: Fields<Shared>,
): Codec<Union & Shared> {
  const codecsByType = new Map<unknown, Codec<UntypedObject>>();
  const codecsByStoredType = new Map<unknown, Codec<UntypedObject>>();
  for (const [type, [storedType, fields]] of Object.entries<readonly [string, object]>(variants)) {
    const typeCodec: Codec<unknown> = { decode: () => type, encode: () => storedType };
    const codec = createObjectCodec<UntypedObject>({ type: ['type', typeCodec], ...fields, ...sharedFields });
    codecsByType.set(type, codec);
    codecsByStoredType.set(storedType, codec);
  }
  return {
    decode(stored) {
      const codec = codecsByStoredType.get(requireObject(stored).type);
      if (!codec) throw new DecodeError('Invalid input: unknown type', ['type']);
      return codec.decode(stored) as Union & Shared;
    },
    encode(value) {
      const codec = codecsByType.get(value.type);
      if (!codec) throw new TypeError(`No codec variant is defined for type "${value.type}".`);
      return codec.encode(value);
    },
  };
}

function requireObject(stored: unknown): UntypedObject {
  if (typeof stored === 'object' && stored !== null && !Array.isArray(stored)) return stored as UntypedObject;
  throw new DecodeError('Invalid input: expected object');
}

function decodeChild<Value>(codec: Codec<Value>, stored: unknown, key: PropertyKey): Value {
  try {
    return codec.decode(stored);
  } catch (error) {
    if (error instanceof DecodeError) error.path.unshift(key);
    throw error;
  }
}
