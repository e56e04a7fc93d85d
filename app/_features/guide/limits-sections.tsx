import type { ReactNode } from 'react';
import type { HostCommandInput } from '#lib/client/host-commands.ts';
import { FORMULAS } from '#lib/notation/formulas.ts';
import { LOSS_FORMULAS, PROOF_FORMULAS } from '#lib/notation/theory-formulas.ts';
import { SCENES } from '#lib/scenes/registry.ts';
import { GlossaryTerm } from '../scenes/glossary/glossary-term.tsx';
import { Figure } from './figure.tsx';
import { Equations, Prose, Section, TryItCallout } from './typography.tsx';

const FINISH_COMMANDS: HostCommandInput[] = [{ type: 'finish' }];
const STEP_COMMANDS: HostCommandInput[] = [{ type: 'step' }];
const [PERCEPTRON_VIEW, HIDDEN_UNITS_VIEW] = SCENES.xor.views;
const XOR_COMMANDS: HostCommandInput[] = [
  { type: 'update-settings', change: { speed: 5 } },
  { type: 'update-scene', change: PERCEPTRON_VIEW.selector },
];
const XOR_PRINT_COMMANDS: HostCommandInput[] = [
  { type: 'update-scene', change: HIDDEN_UNITS_VIEW.selector },
  { type: 'finish' },
];

/** The last part of the guide: convergence, non-separable data, hidden layers and loss functions. */
export function LimitsSections(): ReactNode {
  return (
    <>
      <Section sectionId="endings">
        <Prose>
          <p>
            Data is <GlossaryTerm id="separability">linearly separable</GlossaryTerm> if some line classifies every
            point correctly. Below, the same rule runs on three datasets. The first is separable. In the second, a few
            points lie among those of the other class. The third has only four points.
          </p>
          <TryItCallout>
            Press Play, and watch the mistakes in the last epoch. Only one of the three counts ever reaches 0.
          </TryItCallout>
        </Prose>
        <Figure scene="endings" initialCommands={STEP_COMMANDS} printCommands={FINISH_COMMANDS} />
        <Prose>
          <p>
            The perceptron does not stop at a line that is nearly correct. It keeps updating as long as one point is
            misclassified, so its last line may be worse than an earlier one. Nor does the rule detect that it has
            failed. If an epoch starts with the same weights as an earlier one, the run will never converge. Until then,
            such a run looks just like a slow one.
          </p>
        </Prose>
      </Section>

      <Section sectionId="theorem">
        <Prose>
          <p>
            On separable data the run always converges. The{' '}
            <GlossaryTerm id="theorem">convergence theorem</GlossaryTerm>, in the form that Block and Novikoff each gave
            in 1962, even says how many updates it can take. Leave out the bias at first. Let R be the length of the
            longest point. Among all separators of length 1, let {PROOF_FORMULAS.separator} be the one whose smallest{' '}
            {FORMULAS.margin} is largest, and call that value the <GlossaryTerm id="margin">margin</GlossaryTerm> γ.
          </p>
          <p>
            Each update adds {FORMULAS.weightChange} to w. That moves w at least {PROOF_FORMULAS.minProjectionGain} in
            the direction of {PROOF_FORMULAS.separator}. It also adds {PROOF_FORMULAS.crossTerm} +{' '}
            {PROOF_FORMULAS.squaredChange} to {PROOF_FORMULAS.squaredNorm}. An update means that{' '}
            {FORMULAS.updateCondition}, so that is at most {PROOF_FORMULAS.maxSquaredNormGain}. After k updates from
            zero:
          </p>
          <Equations lines={[PROOF_FORMULAS.inequality]} />
          <p>
            The left side grows like k, and the right only like √k. They must meet, and they do so at k ={' '}
            {FORMULAS.mistakeBound}. The learning rate cancels, and the bound does not depend on the number of points.
            With a bias, the same proof holds for the weights {PROOF_FORMULAS.expandedWeights} and the points{' '}
            {FORMULAS.augmentedPoint}.
          </p>
          <TryItCallout>
            Press Step six times to go through the proof. Then choose “This data” and press Finish, to see a run stay
            between the two curves, or choose “Narrow the gap”. On Non-separable, the figure shows why no line exists.
          </TryItCallout>
        </Prose>
        <Figure scene="theorem" printCommands={FINISH_COMMANDS} />
        <Prose>
          <p>
            The guarantee is limited. It counts updates on the training points, and does not say how well the line
            generalises to new ones. It promises some separating line, which may pass very close to a point, and not the
            best one. The bound is often far above the true count, which also depends on the order of the points, and
            you cannot compute it without first finding a separator. On data that is not separable, it says nothing.
          </p>
        </Prose>
      </Section>

      <Section sectionId="xor">
        <Prose>
          <p>
            <GlossaryTerm id="xor">XOR</GlossaryTerm> is +1 when exactly one of two inputs is on. Its +1 points lie on
            one diagonal of a square and its −1 points on the other, and the diagonals cross, so no line can separate
            them. In their 1969 book <i>Perceptrons</i>, Marvin Minsky and Seymour Papert proved limits of this kind for
            far larger machines with one layer of learned weights.
          </p>
          <p>
            The solution is a <GlossaryTerm id="network">hidden layer</GlossaryTerm>. Each of two hidden units defines a
            line, and its output changes smoothly from one side of that line to the other. The two outputs are new
            coordinates, in which one line can be enough. The hard part was training units that have no labels of their
            own. <GlossaryTerm id="backpropagation">Backpropagation</GlossaryTerm>, made widely known by Rumelhart,
            Hinton and Williams in 1986, computes how each of their weights affects the error.
          </p>
          <TryItCallout>
            Step through “One perceptron”. Then choose “Two hidden units” and press Play, and see the same training in
            “New coordinates”. Press New start a few times: some starts stall.
          </TryItCallout>
        </Prose>
        <Figure scene="xor" initialCommands={XOR_COMMANDS} printCommands={XOR_PRINT_COMMANDS} />
        <Prose>
          <p>
            The network can represent more functions, but has no such guarantee: training may fail to find a solution
            even when one exists.
          </p>
        </Prose>
      </Section>

      <Section sectionId="losses">
        <Prose>
          <p>
            Real data is seldom separable, and then we want the best line and not a perfect one. Gallant’s pocket
            perceptron is the simplest remedy: run the same rule, and keep the most accurate weights seen so far.
          </p>
          <p>
            A more general remedy is to define a loss function, which measures how badly a line fits, and minimise it.
            Seen this way, the perceptron’s rule is stochastic gradient descent on the loss {LOSS_FORMULAS.perceptron}.
            That loss is 0 for a point that is only just on the correct side, and weights of zero already make it 0. The
            hinge loss of the support vector machine penalises a point until y·a reaches 1, and the loss of logistic
            regression never quite reaches 0. Both add a small penalty for large weights, which is called
            regularisation. Each then has a meaningful minimum, and a solver that uses all the points at once converges
            to it.
          </p>
          <TryItCallout>
            Press Play. Three lines stop moving, and one never does. Then press The losses, and Step through their
            curves.
          </TryItCallout>
        </Prose>
        <Figure
          scene="losses"
          initialCommands={[{ type: 'select-dataset', name: 'Non-separable' }, ...STEP_COMMANDS]}
          printCommands={FINISH_COMMANDS}
        />
        <Prose>
          <p>
            A loss is not a count of mistakes, so the pocket perceptron may well classify more of these points
            correctly. The advantages of a loss are a solution that does not depend on the order of the points, and a
            gradient to follow.
          </p>
          <p>
            Put the last two ideas together, hidden layers and a loss that gradient descent can lower, and you have the
            recipe for a modern neural network. Each of its units is still a weighted sum, whose weights are updated to
            reduce the error.
          </p>
        </Prose>
      </Section>
    </>
  );
}
