import type { ReactNode } from 'react';
import type { HostCommandInput } from '#lib/client/host-commands.ts';
import { FORMULAS } from '#lib/notation/formulas.ts';
import { GlossaryTerm } from '../scenes/glossary/glossary-term.tsx';
import { Figure } from './figure.tsx';
import { Equations, Prose, Section, TryItCallout } from './typography.tsx';

const THREE_STEP_COMMANDS: HostCommandInput[] = [{ type: 'step' }, { type: 'step' }, { type: 'step' }];

/** The middle of the guide: the update rule, the neuron diagram and the run table. */
export function UpdateRuleSections(): ReactNode {
  return (
    <>
      <Section sectionId="run">
        <Prose>
          <p>
            The perceptron finds w and b by a rule. A point is on the correct side exactly when its activation has the
            sign of its label, that is, when the product {FORMULAS.margin} is positive. An activation of 0 has neither
            sign, and counts as a mistake.
          </p>
          <p>
            The perceptron starts with every weight at zero, and visits the points in order. When {FORMULAS.margin} is
            positive it does nothing at all. Otherwise it applies the{' '}
            <GlossaryTerm id="update-rule">update rule</GlossaryTerm>, where the learning rate η sets the size of the
            update:
          </p>
          <Equations lines={[FORMULAS.weightUpdate, FORMULAS.biasUpdate]} />
          <p>
            A misclassified +1 point pulls w toward itself, and a misclassified −1 point pushes w away. From zero, η
            only scales the weights and changes no decision, so here it is 1. One pass through the points is an{' '}
            <GlossaryTerm id="epoch">epoch</GlossaryTerm>, and the run ends after an epoch with no mistake.
          </p>
          <TryItCallout>
            Before each press of Step, look at the circled point and decide whether it will cause an update.
          </TryItCallout>
        </Prose>
        <Figure scene="run" printCommands={THREE_STEP_COMMANDS} />
        <Prose>
          <p>
            An update always moves its point’s activation toward the correct sign. It need not move it far enough, and
            it may misclassify a point that was correct before. Nothing in the rule looks at more than one point, so it
            is not obvious that this ever ends.
          </p>
        </Prose>
      </Section>

      <Section sectionId="neuron">
        <Prose>
          <p>
            The same sum can be drawn as a neuron, which is how Rosenblatt thought of it. Each input travels along a
            connection that multiplies it by a weight. The neuron adds the weighted inputs, and its prediction ŷ is the
            sign of the total. The bias is just one more weight, on an input that is always 1.
          </p>
          <p>
            A thick connection is a large weight, and a dashed one is negative. Learning changes nothing but these three
            numbers.
          </p>
          <TryItCallout>
            Step until ŷ and y disagree. An input of 0 had no part in that mistake: see what happens to its weight.
          </TryItCallout>
        </Prose>
        <Figure scene="neuron" printCommands={THREE_STEP_COMMANDS} />
      </Section>

      <Section sectionId="certificate">
        <Prose>
          <p>
            A run has no randomness and no hidden state. Each row of its table follows from the row above by a little
            arithmetic, so you can check the result with a pencil, without trusting the program that made it.
          </p>
          <p>
            A row takes w and b from the row above, computes the activation a of its point, and updates them after a
            mistake. Most rows change nothing. The last epoch is the proof that the final line works, because it tests
            every point against the same weights.
          </p>
          <TryItCallout>
            Choose a row to see its line and its arithmetic. Then choose Iris, real measurements of two species of
            flower, press Finish, and check “Only updates”.
          </TryItCallout>
        </Prose>
        <Figure scene="certificate" initialCommands={[{ type: 'finish' }]} />
      </Section>
    </>
  );
}
