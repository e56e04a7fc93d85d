// A formula as data: a list of terms, each of which may stand for a mark in the plot.
import type { Label } from '../perceptron/perceptron.ts';

/**
 * The mark that a term stands for. `positive` and `negative` are a point of that class, or the change that it causes.
 * `reference` is a line that the run did not produce, such as w* or a student's own.
 */
export type TermRole = 'weights' | 'previous-weights' | 'positive' | 'negative' | 'reference';

interface Term {
  text: string;
  role?: TermRole;
}

export type Formula = readonly Term[];

export function createTerm(role: TermRole | undefined, text: string): Formula {
  return [{ text, role }];
}

export function getLabelRole(y: Label): TermRole {
  return y === 1 ? 'positive' : 'negative';
}

/** A template tag. Its literal text, and each string in `values`, becomes a term without a role. */
export function createFormula(literals: TemplateStringsArray, ...values: (Formula | string)[]): Formula {
  return literals.flatMap((text, index) => {
    const value = values[index] ?? [];
    return [{ text }, ...(typeof value === 'string' ? [{ text: value }] : value)].filter((term) => term.text !== '');
  });
}

export function formatFormula(formula: Formula): string {
  return formula.map(({ text }) => text).join('');
}

const RELATION_PATTERN = /^[=≈≤≥<>←] /;

/**
 * Splits `formula` at the spaces where a line may break, and drops those spaces. They are outside parentheses: after a
 * comma, before + or −, and before any relation except an equation's first. `= ≈1.5` becomes `≈ 1.5`.
 */
export function groupTerms(formula: Formula): Formula[] {
  // Both strings have the same length, so every index still has its role.
  const text = formatFormula(formula).replaceAll('= ≈', '≈ \0');
  const roles = formula.flatMap((term) => Array.from({ length: term.text.length }, () => term.role));
  let group: Term[] = [];
  const groups = [group];
  let depth = 0;
  let hasRelation = false;

  for (const [index, role] of roles.entries()) {
    const character = text.charAt(index);
    if (character === '\0') continue;
    depth += Number(character === '(') - Number(character === ')');
    if (character === ' ' && depth <= 0) {
      const remainingText = text.slice(index + 1);
      const isAfterComma = text[index - 1] === ',';
      const isBeforeRelation = RELATION_PATTERN.test(remainingText);
      const canBreak = isAfterComma || /^[+−] /.test(remainingText) || (isBeforeRelation && hasRelation);
      hasRelation = !isAfterComma && (hasRelation || isBeforeRelation);
      if (canBreak) {
        group = [];
        groups.push(group);
        continue;
      }
    }
    const lastTerm = group.at(-1);
    if (lastTerm && lastTerm.role === role) lastTerm.text += character;
    else group.push({ text: character, role });
  }
  return groups;
}
