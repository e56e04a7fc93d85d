import clsx from 'clsx';
import type { ReactNode } from 'react';
import type { Label } from '#lib/perceptron/perceptron.ts';
import { formatLabel } from '#lib/notation/notation.ts';
import type { Dataset } from '#lib/perceptron/setup.ts';
import { truncateText } from '#lib/plot/text-size.ts';
import { ClassMarker, type StrokeStyle, Polyline } from './shapes.tsx';

export function Legend({ children }: { children: ReactNode }): ReactNode {
  return (
    <ul aria-label="Legend" className="flex flex-wrap gap-x-[0.8em] text-figure whitespace-nowrap text-muted">
      {children}
    </ul>
  );
}

interface LegendFigureProps {
  legendEntries: ReactNode;
  /** Sets the size. */
  className?: string;
  children: ReactNode;
}

/** A legend above `children`, which is a plot or a chart. */
export function LegendFigure({ legendEntries, className, children }: LegendFigureProps): ReactNode {
  return (
    <figure className={clsx('flex min-h-0 min-w-0 flex-col gap-[0.3em] text-figure', className)}>
      <Legend>{legendEntries}</Legend>
      {children}
    </figure>
  );
}

interface EntryProps {
  /** A hidden entry keeps its space, so that the figure is not resized when the entry appears. */
  isHidden?: boolean;
  children: ReactNode;
}

function Entry({ isHidden, children }: EntryProps): ReactNode {
  return <li className={clsx('flex items-center gap-[0.3em]', isHidden && 'invisible')}>{children}</li>;
}

export function LineLegendEntry({
  strokeStyle,
  isHidden,
  children,
}: EntryProps & { strokeStyle: StrokeStyle }): ReactNode {
  return (
    <Entry isHidden={isHidden}>
      <LineSwatch strokeStyle={strokeStyle} />
      {children}
    </Entry>
  );
}

export function LineSwatch({ strokeStyle }: { strokeStyle: StrokeStyle }): ReactNode {
  return (
    <svg aria-hidden viewBox="0 0 22 16" className="inline h-[1em] w-[1.375em] shrink-0">
      <g fontSize={16}>
        <Polyline
          points={[
            { x: 0, y: 8 },
            { x: 22, y: 8 },
          ]}
          {...strokeStyle}
        />
      </g>
    </svg>
  );
}

export function LegendEntry({ icon, isHidden, children }: EntryProps & { icon: ReactNode }): ReactNode {
  return (
    <Entry isHidden={isHidden}>
      <Swatch>{icon}</Swatch>
      {children}
    </Entry>
  );
}

const MAX_CLASS_NAME_WIDTH_EM = 9;

export function ClassLegendEntries({ classes }: Pick<Dataset, 'classes'>): ReactNode {
  return ([1, -1] as const).map((label) => {
    const name = label === 1 ? classes?.positive : classes?.negative;
    return (
      <Entry key={label}>
        <ClassSwatch label={label} />
        {formatLabel(label)} {name && <bdi title={name}>{truncateText(name, 1, MAX_CLASS_NAME_WIDTH_EM)}</bdi>}
      </Entry>
    );
  });
}

function Swatch({ children }: { children: ReactNode }): ReactNode {
  return (
    <svg aria-hidden viewBox="0 0 16 16" className="size-[0.8em] shrink-0">
      {children}
    </svg>
  );
}

export function ClassSwatch({ label }: { label: Label }): ReactNode {
  return (
    <Swatch>
      <ClassMarker position={{ x: 8, y: 8 }} label={label} radius={7} />
    </Swatch>
  );
}
