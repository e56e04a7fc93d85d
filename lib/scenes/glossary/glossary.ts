import type { SceneName } from '../registry.ts';
import { FORMULAS } from '../../notation/formulas.ts';

interface GlossaryEntry {
  term: string;
  text: string;
  /** The scene that illustrates the term. */
  scene: SceneName;
}

/** Rooms and plans store an index of these entries, so add a new one at the end. */
export const GLOSSARY = {
  activation: {
    term: 'Activation',
    text: `The weighted sum of a point’s inputs, plus the bias: ${FORMULAS.activation} for the point x. Its sign is the predicted class.`,
    scene: 'neuron',
  },
  boundary: {
    term: 'Decision boundary',
    text: 'The line on which the activation is 0. The vector w is perpendicular to it, and points to the +1 side.',
    scene: 'explore',
  },
  'update-rule': {
    term: 'Update rule',
    text: `After a mistake, ${FORMULAS.weightUpdate} and ${FORMULAS.biasUpdate}. That point’s activation moves toward the correct sign, though not always far enough.`,
    scene: 'run',
  },
  epoch: {
    term: 'Epoch',
    text: 'One pass through all the points, in order. A run has converged after a whole epoch without an update.',
    scene: 'certificate',
  },
  separability: {
    term: 'Linear separability',
    text: 'Data is separable if some line has every +1 point on one side and every −1 point on the other.',
    scene: 'endings',
  },
  margin: {
    term: 'Margin',
    text: `The distance γ from the best separating line to the nearest point. With a bias, it is measured on the points ${FORMULAS.augmentedPoint.replaceAll(' ', '\u00a0')} in three dimensions.`,
    scene: 'theorem',
  },
  theorem: {
    term: 'Convergence theorem',
    text: `On separable data, a run that starts at zero makes at most ${FORMULAS.mistakeBound} updates. R is the length of the longest point, measured like the margin γ.`,
    scene: 'theorem',
  },
  xor: {
    term: 'The XOR problem',
    text: 'No line computes “one or the other, but not both”. It is the simplest of the limits in Minsky and Papert’s Perceptrons (1969).',
    scene: 'xor',
  },
  network: {
    term: 'Multi-layer perceptron',
    text: 'Units in layers. A hidden layer gives the points new coordinates, where the last unit’s line may separate them.',
    scene: 'xor',
  },
  backpropagation: {
    term: 'Backpropagation',
    text: 'The chain rule, worked backward from the output, finds how the loss changes with each weight. Gradient descent then moves the weights.',
    scene: 'xor',
  },
} satisfies Record<string, GlossaryEntry>;

export type TermId = keyof typeof GLOSSARY;
export const TERM_IDS = Object.keys(GLOSSARY) as TermId[];
