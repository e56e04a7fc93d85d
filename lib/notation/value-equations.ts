// Equations that give the value of one symbol, for use in a sentence.
import type { Label } from '../perceptron/perceptron.ts';
import { formatLabel, type Notation } from './notation.ts';

/** `y = −1` */
export function formatLabelEquation(y: Label): string {
  return `y = ${formatLabel(y)}`;
}

/** `b = 2` */
export function formatBiasEquation(notation: Notation, b: string): string {
  return `b = ${notation(b)}`;
}

/** `w·x = −1` */
export function formatDotProductEquation(notation: Notation, dotProduct: string): string {
  return `w·x = ${notation(dotProduct)}`;
}
