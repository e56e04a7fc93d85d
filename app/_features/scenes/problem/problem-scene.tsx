import type { ReactNode } from 'react';
import { formatCount, formatGroupedInteger, formatShortNumber } from '#lib/notation/notation.ts';
import { FEATURE_SYMBOLS } from '#lib/notation/formulas.ts';
import { buildLabelFormula, formatInput } from '#lib/notation/side-formulas.ts';
import { type Dataset, formatPoints } from '#lib/perceptron/setup.ts';
import { EXAMPLE_FLOWER, IRIS_DATASET, NEW_FLOWER } from '#lib/scenes/problem/iris-problem.ts';
import { Slide, SLIDE_FIGURE_CLASS_NAME, SlideHeadline, SlidePanel } from '#app/_ui/slide.tsx';
import { ExactText } from '#app/_features/math/exact-text.tsx';
import { FormulaView } from '#app/_features/math/formula-view.tsx';
import type { SceneProps } from '../scene-props.ts';
import { FlowerDiagram } from './flower-diagram.tsx';
import { LabelledPointsPlot, NewFlowerPlot, SingleFlowerPlot } from './problem-plots.tsx';

interface ProblemSlide {
  figure: ReactNode;
  headline: string;
  body: ReactNode;
  /** The source of the data in `figure`. */
  credit: string | undefined;
}

/** A run on this many points or fewer can be followed with a pencil. */
const MAX_SMALL_DATASET_SIZE = 8;

const IRIS_SLIDES: Omit<ProblemSlide, 'credit'>[] = [
  {
    figure: <FlowerDiagram flower={EXAMPLE_FLOWER} className={SLIDE_FIGURE_CLASS_NAME} />,
    headline: 'Can a ruler tell the species of an iris?',
    body: (
      <>
        <p>The botanist Edgar Anderson measured wild irises. We use two of his measurements.</p>
        <ul className="font-semibold">
          <li>
            <span translate="no">{FEATURE_SYMBOLS[0]}</span>: sepal length
          </li>
          <li>
            <span translate="no">{FEATURE_SYMBOLS[1]}</span>: petal length
          </li>
        </ul>
      </>
    ),
  },
  {
    figure: <SingleFlowerPlot />,
    headline: 'One flower is one point',
    body: (
      <>
        <p>
          Its sepal is {formatShortNumber(EXAMPLE_FLOWER[0])} cm long, and its petal{' '}
          {formatShortNumber(EXAMPLE_FLOWER[1])} cm. Those two numbers are its coordinates.
        </p>
        <p className="font-semibold">
          <ExactText formatText={(notation) => formatInput(notation, EXAMPLE_FLOWER)} />
        </p>
      </>
    ),
  },
  {
    figure: <LabelledPointsPlot dataset={IRIS_DATASET} />,
    headline: '100 flowers of two species',
    body: (
      <>
        <p>The species of each is known. It is the point’s label.</p>
        <ul className="font-semibold">
          <li>
            <FormulaView formula={buildLabelFormula(1)} />: <i>Iris versicolor</i>
          </li>
          <li>
            <FormulaView formula={buildLabelFormula(-1)} />: <i>Iris setosa</i>
          </li>
        </ul>
      </>
    ),
  },
  {
    figure: <NewFlowerPlot hasLine={false} />,
    headline: 'Which species is this new flower?',
    body: (
      <>
        <p>Suppose that we find another iris. We can measure it, but it has no label.</p>
        <p className="font-semibold">
          <ExactText formatText={(notation) => formatInput(notation, NEW_FLOWER)} />
        </p>
      </>
    ),
  },
  {
    figure: <NewFlowerPlot hasLine />,
    headline: 'A line classifies every new flower',
    body: (
      <>
        <p>This line separates the two species. For a new flower, we only ask which side it is on.</p>
        <p className="font-semibold">
          Prediction: <i className="text-positive">versicolor</i>
        </p>
      </>
    ),
  },
];

/** The last slide leads from Iris to the room's `dataset`, which the following scenes use. */
function buildGoalSlide(dataset: Dataset): ProblemSlide {
  const pointCount = dataset.points.length;
  const countText = formatCount(pointCount, 'point', formatGroupedInteger);
  let transition = `The same task arises for any two classes. We continue with these ${countText}.`;
  if (formatPoints(dataset.points) === formatPoints(IRIS_DATASET.points))
    transition = 'We continue with these flowers.';
  else if (pointCount <= MAX_SMALL_DATASET_SIZE)
    transition = `We start with ${countText} instead of 100, so that we can check each step by hand.`;
  return {
    figure: <LabelledPointsPlot dataset={dataset} />,
    headline: 'How do we find such a line?',
    body: (
      <>
        <p>The perceptron learns one from the labelled points.</p>
        <p>{transition}</p>
      </>
    ),
    credit: dataset.credit,
  };
}

export function ProblemScene({ setup, sceneState }: SceneProps): ReactNode {
  const irisSlide = IRIS_SLIDES[sceneState.problemStep];
  const { figure, headline, body, credit } = irisSlide
    ? { ...irisSlide, credit: IRIS_DATASET.credit }
    : buildGoalSlide(setup.dataset);
  return (
    <Slide>
      {figure}
      <SlidePanel>
        <div aria-live="polite" aria-atomic className="flex flex-col gap-[0.7em] @3xl:gap-[1em] @3xl:text-lead">
          <SlideHeadline>{headline}</SlideHeadline>
          {body}
        </div>
        {credit && <p className="mt-auto line-clamp-2 text-muted">{credit}</p>}
      </SlidePanel>
    </Slide>
  );
}
