// The data of the scene's example. It is the same in every room.
import { getBuiltInDataset } from '../../perceptron/datasets.ts';
import { getPointAtStep } from '../../perceptron/problem.ts';
import type { PointText, WeightsText } from '../../perceptron/setup.ts';

export const IRIS_DATASET = getBuiltInDataset('Iris');

/** A measured Iris versicolor: sepal length 6.4 cm, petal length 4.5 cm. */
export const EXAMPLE_FLOWER = getPointAtStep(IRIS_DATASET.points, 51);

/** A hypothetical flower that is not in the dataset. Its label is the one that `SEPARATING_WEIGHTS` predict. */
export const NEW_FLOWER: PointText = ['6.1', '3.3', 1];

/** One of the lines that separate the two species. */
export const SEPARATING_WEIGHTS: WeightsText = ['-0.3', '1', '-0.9'];
