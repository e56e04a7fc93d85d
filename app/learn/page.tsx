import type { Metadata } from 'next';

export { Guide as default } from '../_features/guide/guide.tsx';

export const metadata: Metadata = {
  title: 'How a perceptron learns',
  description: 'A rule that learns from its mistakes, the proof that it works, and its limits.',
};
