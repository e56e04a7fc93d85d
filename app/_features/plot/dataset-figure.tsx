import type { ReactNode } from 'react';
import type { Dataset } from '#lib/perceptron/setup.ts';
import { describePoints } from '#lib/plot/text-alternative.ts';
import { CoordinatePlane, type CoordinatePlaneProps } from './coordinate-plane.tsx';
import { ClassLegendEntries, LegendFigure } from './legend.tsx';

interface DatasetFigureProps extends Pick<CoordinatePlaneProps, 'box' | 'axisSymbols' | 'children'> {
  dataset: Dataset;
  /** The accessible description. It defaults to the number of points in each class. */
  label?: string;
  /** Listed after the two classes. */
  legendEntries?: ReactNode;
  /** Sets the size. */
  className?: string;
}

/** A legend above a coordinate plane for `dataset`. `children` draws the layers. */
export function DatasetFigure({
  dataset: { points, classes, axes },
  label = describePoints(points),
  legendEntries,
  className,
  ...planeProps
}: DatasetFigureProps): ReactNode {
  return (
    <LegendFigure
      className={className}
      legendEntries={
        <>
          <ClassLegendEntries classes={classes} />
          {legendEntries}
        </>
      }
    >
      <CoordinatePlane label={label} points={points} axisNames={axes} className="flex-1" {...planeProps} />
    </LegendFigure>
  );
}
