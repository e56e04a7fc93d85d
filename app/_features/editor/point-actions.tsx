import { ArrowDown, ArrowUp, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatLabel } from '#lib/notation/notation.ts';
import { getPointAtStep } from '#lib/perceptron/problem.ts';
import { Button } from '#app/_ui/button.tsx';
import { ClassMarker } from '../plot/shapes.tsx';
import type { DatasetDraft } from './use-dataset-draft.ts';

/** The buttons that edit the point at `index`. `pointName` makes their accessible names unique. */
export function PointActions({
  draft,
  index,
  pointName,
}: {
  draft: DatasetDraft;
  index: number;
  pointName: string;
}): ReactNode {
  const [, , y] = getPointAtStep(draft.points, index);
  const iconButtons = [
    {
      Icon: ArrowUp,
      title: 'Earlier',
      label: `Visit ${pointName} earlier`,
      onClick: () => draft.reorderPoint(index, -1),
    },
    {
      Icon: ArrowDown,
      title: 'Later',
      label: `Visit ${pointName} later`,
      onClick: () => draft.reorderPoint(index, 1),
    },
    { Icon: Trash2, title: 'Delete', label: `Delete ${pointName}`, onClick: () => draft.removePoint(index) },
  ];
  return (
    <>
      <Button
        aria-label={`Label of ${pointName}: ${formatLabel(y)}`}
        title="Relabel"
        className="w-[3.6em] shrink-0 px-0! tabular-nums"
        onClick={() => draft.toggleLabel(index)}
      >
        <svg aria-hidden viewBox="0 0 16 16" className="size-[0.9em]">
          <ClassMarker position={{ x: 8, y: 8 }} label={y} radius={7} />
        </svg>
        {formatLabel(y)}
      </Button>
      {iconButtons.map(({ Icon, label, ...buttonProps }) => (
        <Button key={buttonProps.title} variant="ghost" aria-label={label} className="px-[0.4em]!" {...buttonProps}>
          <Icon className="size-[1.1em]" />
        </Button>
      ))}
    </>
  );
}
