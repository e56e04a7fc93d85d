export const SITE_METADATA = {
  name: 'Perceptron Live',
  description: 'Watch a perceptron learn, and predict its next move with the whole class.',
};
