// Separates formulas from words, so that a page can keep the formulas unbroken and exclude them from translation.

/** A word has two adjacent letters. A product that starts with η, such as ηyx or kηγ, is not one. */
const WORD_PATTERN = /(?<![ηγ]\p{L}?)(?![ηγ]|\p{L}[ηγ])\p{L}{2}/u;

/** Whether `text` is only numbers, operators and one-letter variables. */
export function isFormula(text: string): boolean {
  return !WORD_PATTERN.test(text);
}

/** A token that starts with a variable and contains no word, a relation, and every following token up to the next word. */
const TOKEN_CHARACTER = `(?:(?!${WORD_PATTERN.source})\\S)`;
const EQUATION = `(?<![\\p{L}\\d])(?=[\\p{L}|])${TOKEN_CHARACTER}+ [=≈≤≥<>←](?: ${TOKEN_CHARACTER}+(?!\\S))+`;
const VECTOR = '\\([^\\p{L}(), ]+(?:, [^\\p{L}(), ]+)+\\)';
const EQUATION_PATTERN = new RegExp(`(${EQUATION}|${VECTOR})`, 'u');

/** Splits `text` around its equations and vectors. Even indexes hold the words, and odd indexes the formulas. */
export function splitAtEquations(text: string): string[] {
  return text.split(EQUATION_PATTERN);
}
