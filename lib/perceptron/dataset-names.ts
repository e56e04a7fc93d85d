// Separate from datasets.ts, so that a page can list the datasets without loading their points.
export const DATASET_NAMES = ['Four points', 'Separable', 'Non-separable', 'XOR', 'AND', 'OR', 'Iris'] as const;
export type DatasetName = (typeof DATASET_NAMES)[number];

/** The name of a custom dataset that the user has not named. */
export const DEFAULT_CUSTOM_NAME = 'Your data';
