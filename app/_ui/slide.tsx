// The layout of every scene, question and reveal: a figure, and one panel that says what to look at.
import clsx from 'clsx';
import type { ReactNode } from 'react';

/** Sizes a figure in `Slide`: a fixed height on a phone, and otherwise the slide's height. */
export const SLIDE_FIGURE_CLASS_NAME = 'h-72 text-figure @3xl:h-auto';

/**
 * `children` are a figure and then a `SlidePanel`. From a container width of 48 rem they fill the container's height
 * side by side. Below that they have their natural height, and below 36 rem they stack.
 */
export function Slide({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="grid grid-cols-1 gap-x-4 gap-y-3 @xl:grid-cols-2 @3xl:h-full @3xl:grid-cols-[minmax(0,1fr)_min(47%,34rem)] @3xl:has-data-wide-panel:grid-cols-[minmax(0,1fr)_min(58%,38rem)] @3xl:grid-rows-1 @3xl:gap-x-8">
      {children}
    </div>
  );
}

interface SlidePanelProps {
  /** Takes width from the figure, for long numbers. */
  isWide?: boolean;
  className?: string;
  children: ReactNode;
}

export function SlidePanel({ isWide = false, className, children }: SlidePanelProps): ReactNode {
  return (
    <section
      data-wide-panel={isWide || undefined}
      className={clsx('flex min-h-0 min-w-0 flex-col gap-3 text-body', className)}
    >
      {children}
    </section>
  );
}

/** The one statement or question of a slide. */
export function SlideHeadline({ children }: { children: ReactNode }): ReactNode {
  return <h2 className="text-headline font-bold tracking-tight text-balance">{children}</h2>;
}
