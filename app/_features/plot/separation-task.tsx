import clsx from 'clsx';
import type { ReactNode } from 'react';
import { formatLabel } from '#lib/notation/notation.ts';
import type { Label } from '#lib/perceptron/perceptron.ts';
import type { Dataset } from '#lib/perceptron/setup.ts';
import { getClassTextColor } from './shapes.tsx';

/** A longer class name would overflow the sentence, which then uses the labels. */
const MAX_CLASS_NAME_LENGTH = 14;

/** States the task of separating `dataset`, with each class in the colour of its marks. */
export function SeparationTask({ dataset: { classes } }: { dataset: Dataset }): ReactNode {
  const hasShortNames = Object.values(classes ?? {}).every((name) => name.length <= MAX_CLASS_NAME_LENGTH);
  const renderClass = (label: Label, name: string | undefined): ReactNode => (
    <bdi className={clsx('font-bold', getClassTextColor(label))}>{(hasShortNames && name) || formatLabel(label)}</bdi>
  );
  return (
    <>
      Put every {renderClass(1, classes?.positive)} point on one side, and every {renderClass(-1, classes?.negative)}{' '}
      point on the other.
    </>
  );
}
