// The stops of the built-in plans that precede the update rule.
import { defineStop } from './built-in-stop.ts';
import type { Stop } from './plan.ts';

/** `includeInFullPlan` returns its stops for the 50-minute plan, and none for the 15-minute plan. */
export function listOpeningStops(includeInFullPlan: (...stops: Stop[]) => Stop[]): Stop[] {
  return [
    defineStop(
      'Iris',
      0,
      { scene: 'problem' },
      'Begin with a task: tell two species of iris apart with a ruler. An iris has three upright petals and three larger sepals that droop. Edgar Anderson took the measurements, and Ronald Fisher published them in 1936. Late arrivals can still join with the code at the top.',
    ),
    ...includeInFullPlan(
      defineStop(
        'Iris',
        0,
        { scene: 'problem', demo: 1 },
        'Two measurements make a point. From now on, x is a flower and each axis is a feature. Anderson also measured the two widths, and everything today works with more features, but two can be drawn.',
      ),
    ),
    defineStop(
      'Iris',
      0,
      { scene: 'problem', demo: 2 },
      'Each mark is a flower, and its shape and colour give the species, which we write as the label y = +1 or −1. Some flowers have equal measurements, so fewer than 100 marks are visible.',
    ),
    defineStop(
      'Iris',
      0,
      { scene: 'problem', demo: 3 },
      'Ask for a show of hands, and then ask how they knew. We want a rule that a machine can apply to any new flower, and the simplest is a straight line with one species on each side.',
    ),
    defineStop(
      'Iris',
      0,
      { scene: 'draw', question: 'separating-line' },
      'Everyone draws a line between the species. After the reveal, point out that many different lines make no error. Ask which they would trust on a new flower: the black line keeps furthest from the points, and that distance is its margin.',
    ),
    ...includeInFullPlan(
      defineStop(
        'Iris',
        0,
        { scene: 'problem', demo: 4 },
        'Any of their separating lines is a classifier. Once we have it, we no longer need the 100 flowers: the side of the line is the prediction.',
      ),
      defineStop(
        'Four points',
        0,
        { scene: 'problem', demo: 5 },
        'They found a line by eye, which is impossible with 400 features. We need an algorithm, and first a way to write a line as numbers.',
      ),
      defineStop(
        'Four points',
        0,
        { scene: 'explore', exploreWeights: ['0.5', '1.5', '0'] },
        'Three numbers define a line. Every point has an activation a = w·x + b, and the line is where a = 0. The arrow w is perpendicular to the line, and points to the side where a is positive.',
      ),
      defineStop(
        'Four points',
        0,
        { scene: 'explore', exploreWeights: ['0.5', '1.5', '-0.9'] },
        'Only b has changed. The line has moved along w without turning, and every activation has fallen by 0.9. With b = 0, the line must pass through the origin.',
      ),
    ),
    defineStop(
      'Four points',
      0,
      { scene: 'explore', exploreWeights: ['-0.5', '1.5', '-0.9'] },
      'Four points are enough to work by hand. The sign of a = w·x + b gives a point’s side. Give them half a minute on their phones: drag the tip of w, and slide b, until no point is misclassified. One solution is w = (1.5, −0.5), b = 0.',
    ),
    defineStop(
      'Four points',
      0,
      { scene: 'explore', question: 'which-side' },
      'New weights and a new point, with the line hidden, so they must compute a. The bias decides half of these questions: the direction of w is not enough. Then say that the perceptron does their dragging by a rule.',
    ),
  ];
}
