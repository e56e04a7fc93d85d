// Format 1 stored no mark with a vote. This is the marking rule that applied to those votes, and it must never change.
// It shares no code with the question types, so that their rules can change.
import type { QuestionDefinition } from '../../questions/question.ts';

/** sin² of 10°. */
const MAX_SINE_SQUARED = 0.030153689607045803;

/** The server stored only valid choices: for a drawn line, the coordinates `x,y,x,y` of two points on it. */
export function markFormat1Vote(choice: string, { questionType, correctAnswer, prompt }: QuestionDefinition): boolean {
  if (questionType !== 'where-line') return choice === correctAnswer;

  const { tolerance } = prompt as { tolerance: number };
  const [actual, expected] = [parseLine(choice), parseLine(correctAnswer)];
  const actualSquaredNorm = actual.dx * actual.dx + actual.dy * actual.dy;
  const expectedSquaredNorm = expected.dx * expected.dx + expected.dy * expected.dy;
  const rotation = actual.dx * expected.dy - actual.dy * expected.dx;
  const offset = actual.dx * (expected.y - actual.y) - actual.dy * (expected.x - actual.x);
  return (
    rotation * rotation <= MAX_SINE_SQUARED * actualSquaredNorm * expectedSquaredNorm &&
    offset * offset <= tolerance * tolerance * actualSquaredNorm
  );
}

function parseLine(text: string): { x: number; y: number; dx: number; dy: number } {
  const [x = NaN, y = NaN, endX = NaN, endY = NaN] = text.split(',').map(Number);
  return { x, y, dx: endX - x, dy: endY - y };
}
