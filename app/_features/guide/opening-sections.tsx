import type { ReactNode } from 'react';
import type { HostCommandInput } from '#lib/client/host-commands.ts';
import { FORMULAS } from '#lib/notation/formulas.ts';
import { Figure } from './figure.tsx';
import { InlineQuestion } from './inline-question.tsx';
import { Equations, Prose, Section, TryItCallout } from './typography.tsx';

/** Advances to the slide that has the flowers, the new flower and the line. */
const LINE_SLIDE_COMMANDS: HostCommandInput[] = [{ type: 'finish' }, { type: 'back' }];
const IRIS_COMMANDS: HostCommandInput[] = [{ type: 'select-dataset', name: 'Iris' }];

/** The beginning of the guide: the task, a line drawn by eye, and a line given by w and b. */
export function OpeningSections(): ReactNode {
  return (
    <>
      <Section sectionId="problem">
        <Prose>
          <p>
            In the 1930s the botanist Edgar Anderson measured the flowers of wild irises, and Ronald Fisher published
            the measurements in a paper on how to tell the species apart. We use 50 flowers each of <i>Iris setosa</i>{' '}
            and <i>Iris versicolor</i>, and two of the four measurements: the length of a sepal and of a petal.
          </p>
          <p>
            Those two numbers make a flower a point x in the plane. Its species is its label y, which we write as +1 or
            −1. The task is to predict the label of a new flower, and the simplest rule for that is a straight line with
            one species on each side.
          </p>
          <TryItCallout>Press Step to go from one flower to the line.</TryItCallout>
        </Prose>
        <Figure scene="problem" printCommands={LINE_SLIDE_COMMANDS} />
      </Section>

      <Section sectionId="draw">
        <Prose>
          <p>
            A line separates the data if every +1 point is on one side of it, and every −1 point on the other. With two
            measurements, you can find one by eye.
          </p>
          <TryItCallout>
            Press Try a line, and move it until it makes no error. Then find a very different line that also makes none.
          </TryItCallout>
        </Prose>
        <Figure scene="draw" initialCommands={IRIS_COMMANDS} />
        <Prose>
          <p>
            Many lines work, and they disagree about the flowers that may lie between the two groups. A line that keeps
            its distance from both seems safest. That distance returns in the convergence theorem, as the margin. But
            nobody can look at points with 400 measurements, so we need an algorithm, and first a way to write a line as
            numbers.
          </p>
        </Prose>
        <InlineQuestion format="separating-line" />
      </Section>

      <Section sectionId="explore">
        <Prose>
          <p>The perceptron represents a line by two weights w and a bias b. They give every point an activation:</p>
          <Equations lines={[FORMULAS.expandedActivation]} />
          <p>
            The line is where the activation is 0. The weight vector w is perpendicular to it, and points to the side
            where the activation is positive, which the perceptron calls +1. Turning w turns the line. Changing b adds
            the same amount to every activation, so it shifts the line without turning it. Here are four points, few
            enough to check by hand.
          </p>
          <TryItCallout>
            Drag the tip of w, and slide b, until no point is misclassified. Then type twice the value of each number,
            and compare the line and the activations.
          </TryItCallout>
        </Prose>
        <Figure scene="explore" />
        <InlineQuestion format="which-side" />
      </Section>
    </>
  );
}
