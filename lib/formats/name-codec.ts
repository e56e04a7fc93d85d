import { type Codec, createEnumCodec } from '../codec.ts';

/** Stores each key of `definitions` as the `storedName` of its definition. */
export function createNameCodec<Name extends string>(definitions: Record<Name, { storedName: string }>): Codec<Name> {
  const names = Object.keys(definitions) as Name[];
  const storedNames = names.map((name) => definitions[name].storedName);
  const storedNameCodec = createEnumCodec(...storedNames);
  return {
    decode: (stored) => names[storedNames.indexOf(storedNameCodec.decode(stored))] as Name,
    encode: (name) => definitions[name].storedName,
  };
}
