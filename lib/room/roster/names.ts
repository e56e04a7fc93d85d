import type { RandomBelow } from '../../perceptron/random.ts';
import { type Rejection, createRejection } from '../../rejection.ts';

export const MAX_NAME_LENGTH = 40;

const ADJECTIVES =
  'Amber Bold Brave Bright Calm Clever Cosmic Curious Daring Eager Gentle Golden Happy Jolly Keen Kind Lively Lucky ' +
  'Mellow Merry Mighty Nimble Noble Patient Plucky Quick Quiet Silver Steady Sunny Swift Witty';
const ANIMALS =
  'Alpaca Badger Bison Crane Dolphin Falcon Finch Fox Gecko Heron Ibex Jaguar Kestrel Koala Lemur Lynx Marmot Moose ' +
  'Narwhal Ocelot Orca Otter Owl Panda Penguin Puffin Quokka Raven Robin Toucan Wombat Zebra';

const [FIRST_WORDS, SECOND_WORDS] = [ADJECTIVES.split(' '), ANIMALS.split(' ')];
const ALIAS_COUNT = FIRST_WORDS.length * SECOND_WORDS.length;
/** Coprime with `ALIAS_COUNT`, so its multiples visit every alias before one repeats. */
const ALIAS_STRIDE = 421;

function getAliasByIndex(index: number): string {
  return [FIRST_WORDS[index % FIRST_WORDS.length], SECOND_WORDS[Math.floor(index / FIRST_WORDS.length)]].join(' ');
}

export function generateAlias(randomBelow: RandomBelow): string {
  return getAliasByIndex(randomBelow(ALIAS_COUNT));
}

export function isGeneratedAlias(name: string): boolean {
  const [firstWord = '', secondWord = '', ...rest] = name.split(' ');
  return rest.length === 0 && FIRST_WORDS.includes(firstWord) && SECOND_WORDS.includes(secondWord);
}

/** The parts of a room that choosing an alias depends on. */
interface AliasState {
  openedAt: number;
  students: readonly unknown[];
  aliasCounts: Map<string, number>;
}

/**
 * Returns the next student's alias, which is unique in the room and safe to project. It is based on `name` if that is
 * already a generated alias. A duplicate gets a numeric suffix: "Brave Otter 2".
 */
export function chooseAlias({ openedAt, students, aliasCounts }: AliasState, name: string): string {
  const baseAlias = isGeneratedAlias(name)
    ? name
    : getAliasByIndex(Math.floor(openedAt + (students.length + 1) * ALIAS_STRIDE) % ALIAS_COUNT);
  const useCount = aliasCounts.get(baseAlias);
  return useCount ? `${baseAlias} ${useCount + 1}` : baseAlias;
}

export function reserveAlias({ aliasCounts }: AliasState, alias: string): void {
  const baseAlias = alias.replace(/ \d+$/, '');
  aliasCounts.set(baseAlias, (aliasCounts.get(baseAlias) ?? 0) + 1);
}

/** Replaces each run of whitespace and control characters with one space, and trims the result. */
export function normalizeWhitespace(text: string): string {
  return text.replace(/[\p{Cc}\s]+/gu, ' ').trim();
}

/**
 * Accepts any visible text of up to `MAX_NAME_LENGTH` characters. Only control characters and redundant whitespace are
 * removed.
 */
export function parseName(input: string): string | Rejection {
  const name = normalizeWhitespace(input);
  if (!/[^\s\p{Default_Ignorable_Code_Point}]/u.test(name)) return createRejection('bad-name', 'Type a name.');
  if (Array.from(name).length > MAX_NAME_LENGTH) {
    return createRejection('bad-name', `A name can have up to ${MAX_NAME_LENGTH} characters.`);
  }
  return name;
}
