// The two built-in lesson plans.
import { SCENES } from '../../scenes/registry.ts';
import { defineStop } from './built-in-stop.ts';
import { listOpeningStops } from './opening-stops.ts';
import type { Plan, Stop } from './plan.ts';

/** Seeds a sample whose line is far from the axes at these steps, and whose neuron diagram has no weight of 0. */
const OBLIQUE_LINE_SEED = 4978;

const [PERCEPTRON_VIEW, , HIDDEN_SPACE_VIEW] = SCENES.xor.views;

/** The speaker notes for each position of the theorem's proof. */
const PROOF_NOTES = [
  'Was it luck that the run stopped? No: if some line separates the data, the number of updates is bounded.',
  'We draw the proof on other points, without a bias, so that its quantities are lengths. R is the radius of the data.',
  'Assume that a separator exists, and scale it to length 1. γ is the distance from its line to the nearest point.',
  'Every update makes progress along w*, whichever point caused it. The tip of w must cross the whole band.',
  'Yet w cannot grow fast. An update needs a mistake, so the step never points forward along w.',
  'Now add up k updates. Ask what happens to the shaded region as k grows: the line moves out faster than the circle.',
  'At k = (R/γ)² the region has shrunk to a point, so no further update is possible. Real runs usually stop much earlier.',
];

const GLOSSARY_TERMS = SCENES.glossary.views[0].controlTarget.positionTitles;

/** The glossary's terms that end both plans, with their speaker notes. */
const RECAP_NOTES: [(typeof GLOSSARY_TERMS)[number], string][] = [
  ['Activation', 'Recap in three terms. First, the prediction: compute the activation, and take its sign.'],
  [
    'Update rule',
    'Second, the learning: only a mistake changes the weights, and it moves them toward that point’s label.',
  ],
  [
    'Linear separability',
    'Third, the limit: the run converges exactly when a line separates the data. Then end the room, so that each phone lists the questions that its student missed, with links to Practice.',
  ],
];

/**
 * The 15-minute plan is a subsequence of the 50-minute plan. Each fits `durationMinutes` at 90 s for a question and 30 s
 * for any other stop.
 */
export function getBuiltInPlan(durationMinutes: 15 | 50): Plan {
  const includeInFullPlan = (...stops: Stop[]): Stop[] => (durationMinutes === 50 ? stops : []);
  const stops = [
    ...listOpeningStops(includeInFullPlan),
    // The update rule
    defineStop(
      'Four points',
      0,
      {},
      'Two classes, four points, and no line yet, because the perceptron starts at w = (0, 0). The rule: take the next point, compute its activation a = w·x + b, and change the weights only if y·a ≤ 0.',
    ),
    defineStop(
      'Four points',
      0,
      { question: 'update' },
      'Every weight is 0, so the activation is 0. Expect many to say “No update”. But y·a ≤ 0 includes 0, so it is a mistake. That is how learning gets started.',
    ),
    defineStop(
      'Four points',
      1,
      { question: 'update-numbers' },
      'There is no plot, so students must compute the activation: a = 2, and the label is +1. No update. Stress that a correct point changes nothing at all.',
    ),
    defineStop(
      'Four points',
      2,
      { question: 'weights' },
      'This is the first point labelled −1, so x is subtracted and b decreases. Each wrong choice is a common misconception, which the reveal explains. If the answers are divided, hold Forward to close the vote, let them talk, and hold it again to vote again.',
    ),
    ...includeInFullPlan(
      defineStop(
        'Four points',
        3,
        { question: 'mistake' },
        'Nothing is on the wrong side now, so “None” is tempting. But (1, 1) lies exactly on the line.',
      ),
      defineStop(
        'Four points',
        6,
        { question: 'line' },
        'Let them work out the new weights and draw the line. Let them look at everyone’s lines before you speak. Then remind them that the line is always perpendicular to the new w, (2, −1).',
      ),
      // Diagnosis and convergence
      defineStop(
        'Four points',
        7,
        { question: 'diagnostic' },
        'This question is chosen from the answers so far, to distinguish the misconceptions that are still possible. After the reveal, read Misconceptions and address the first one.',
      ),
      defineStop(
        'Four points',
        7,
        { question: 'diagnostic' },
        'This is a second diagnostic question. Two or three in a row are usually enough to identify a common misconception.',
      ),
    ),
    defineStop(
      'Four points',
      12,
      { scene: 'certificate' },
      'This is the whole run. Epoch 3 has no mistakes, so nothing will ever change again: that is convergence. It took 4 updates, and anyone can check every row by hand.',
    ),
    // The learning rate
    ...includeInFullPlan(
      defineStop(
        'Four points',
        0,
        { eta: '0.5', question: 'weights-typed' },
        'The four points again, with η = 0.5 and a typed answer instead of choices. Fractions are accepted. Watch for those who halve w but not b.',
      ),
      defineStop(
        'Four points',
        12,
        { eta: '0.5' },
        'The same 4 updates and the same line, with every weight halved. From a start at zero, η changes only the scale.',
      ),
      defineStop(
        'Four points',
        12,
        { eta: '0.5', question: 'diagnostic' },
        'This is a diagnostic question, chosen to test the misconceptions that are still possible. After the reveal, see whether Misconceptions has changed.',
      ),
      // Separable data
      defineStop(
        'Separable',
        0,
        { question: 'converge' },
        'Twenty new points. Ask how they could decide without running anything: can one straight line split the classes?',
      ),
    ),
    defineStop(
      'Separable',
      0,
      { play: 5 },
      'Watch the rule on twenty points. The line moves in large jumps, and an update can misclassify points that were correct. It stops at the first line that works, which need not be the best.',
    ),
    // Geometry, the convergence theorem and non-separable data
    ...includeInFullPlan(
      defineStop(
        'Separable',
        5,
        { sampleSeed: OBLIQUE_LINE_SEED, scene: 'neuron' },
        'New points, five steps in, with the last step drawn as a neuron: multiply each input by its weight, add the bias, and take the sign. The diagram and the plot show the same model.',
      ),
      defineStop(
        'Separable',
        5,
        { sampleSeed: OBLIQUE_LINE_SEED, scene: 'neuron', showsPlot: false, question: 'update' },
        'The neuron has the next point at its inputs, and stops before the sum. There is no plot to read it from, so let them finish it.',
      ),
      defineStop(
        'Separable',
        6,
        { sampleSeed: OBLIQUE_LINE_SEED, question: 'update-picture' },
        'No numbers now. The sign of the activation is just the side of the line, and w points to the +1 side.',
      ),
      defineStop(
        'Iris',
        0,
        { play: 50 },
        'Back to the flowers that they separated by hand. The perceptron needs only 10 updates in 6 epochs. Could we have known in advance that it would be so few?',
      ),
      ...PROOF_NOTES.map((notes, demo) => defineStop('Four points', 0, { scene: 'theorem', demo }, notes)),
      defineStop(
        'Four points',
        0,
        { scene: 'theorem', showsRunBound: true, play: 2 },
        'Back to our first run, which has a bias. Treat b as a third weight and append 1 to each point, and the proof is unchanged. The bound is 13.5, and the run makes 4 updates.',
      ),
      defineStop(
        'Four points',
        12,
        { scene: 'theorem', showsGapDemo: true, play: 0.5 },
        'R stays at 3, so halving the gap multiplies the bound by 4. It is a worst case: the real count stays under it.',
      ),
      defineStop(
        'Non-separable',
        0,
        { question: 'converge' },
        'This one is nearly separable, which is worth a second round of voting. The reveal circles a few points that no line can separate.',
      ),
      defineStop(
        'Non-separable',
        0,
        { play: 20 },
        'The line reaches good positions and leaves them again. Stopping at a fixed epoch gives an arbitrary line, which need not be the best so far.',
      ),
    ),
    // XOR
    defineStop(
      'XOR',
      0,
      { question: 'converge' },
      'Only four points, so many will say yes. Challenge them to hold a pen against the screen so that it splits the classes.',
    ),
    defineStop(
      'XOR',
      0,
      { play: 1 },
      'Every point is a mistake, and each epoch ends back at w = (0, 0). More time will not help. Press Forward when they have seen the cycle twice.',
    ),
    // Hidden units and loss functions
    ...includeInFullPlan(
      defineStop(
        'XOR',
        0,
        { scene: 'xor', ...PERCEPTRON_VIEW.selector, demo: PERCEPTRON_VIEW.controlTarget.lastPosition },
        'The fault is not in the rule. Any line would need the crossing point on both of its sides.',
      ),
      defineStop(
        'XOR',
        0,
        { scene: 'xor', play: 2 },
        'Two hidden units draw two lines, and a third unit combines them. That needs another way to learn, gradient descent, and it is where neural networks begin.',
      ),
      defineStop(
        'XOR',
        0,
        { scene: 'xor', ...HIDDEN_SPACE_VIEW.selector, demo: HIDDEN_SPACE_VIEW.controlTarget.lastPosition },
        'The same trained network, as its last unit sees it. The hidden units have moved both −1 points to one position, so one line now separates the classes.',
      ),
      defineStop(
        'Non-separable',
        0,
        { scene: 'endings', play: 2 },
        'The three runs side by side: one converges, one keeps changing, and one repeats a short cycle.',
      ),
      ...[
        'A loss gives each point a cost. Counting mistakes is the obvious one, but it has no slope to follow.',
        'The rule is stochastic gradient descent on max(0, −y·a).',
        'Move the corner to y·a = 1, and the loss asks for a margin. That is the support vector machine.',
        'Smooth the corner, and you have logistic regression.',
      ].map((notes, demo) => defineStop('Non-separable', 0, { scene: 'losses', showsLossCurves: true, demo }, notes)),
      defineStop(
        'Non-separable',
        0,
        { scene: 'losses', play: 2 },
        'Each learner on the same points. Logistic regression and the SVM converge where the perceptron cannot.',
      ),
    ),
    ...RECAP_NOTES.map(([term, notes]) =>
      defineStop('XOR', 0, { scene: 'glossary', demo: GLOSSARY_TERMS.indexOf(term) }, notes),
    ),
  ];
  return { title: `The perceptron in ${durationMinutes} minutes`, stops };
}
