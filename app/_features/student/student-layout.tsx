import clsx from 'clsx';
import type { ReactNode } from 'react';
import type { RunSnapshot } from '#lib/perceptron/run/run-snapshot.ts';
import { WeightsDisplay } from '../math/weights-display.tsx';
import { RunCounters } from '../scenes/run/run-counters.tsx';
import { FocusRetainingPanel } from './focus-retaining-panel.tsx';

/** Classes for the `figure` of a `StudentLayout`. */
export const FIGURE_CLASSES = 'min-h-40! landscape:col-start-1 landscape:row-span-2 landscape:row-start-1';

/** Reduces the lesson's type sizes, so that an explanation fits below a result. */
export const EXPLANATION_CLASSES = 'flex flex-col gap-1 text-body [--body-size:0.875rem] [--lead-size:0.9375rem]';

interface StudentLayoutProps {
  identityBar: ReactNode;
  header: ReactNode;
  /** Without a figure, the page uses a scrolling layout for a scene. */
  figure: ReactNode;
  children: ReactNode;
}

const SINGLE_SCREEN_CLASSES =
  'mx-auto grid min-h-dvh max-w-xl grid-cols-1 grid-rows-[auto_1fr_auto] gap-2 p-2 landscape:max-w-6xl landscape:grid-cols-[minmax(0,1fr)_min(55%,24rem)] landscape:grid-rows-[auto_1fr]';
/** The minimum height keeps the plot from resizing when a question opens or closes. */
const PANEL_CLASSES = 'min-h-[min(15rem,38dvh)] rounded-2xl border border-divider bg-card p-3 landscape:py-2';

/** Both layouts use one element tree, so that a scene change does not remount the student ID form during typing. */
export function StudentLayout({ identityBar, header, figure, children }: StudentLayoutProps): ReactNode {
  return (
    <main className={figure ? SINGLE_SCREEN_CLASSES : 'mx-auto flex max-w-6xl flex-col gap-2 p-3 pt-2'}>
      <header className={clsx(figure && '-mb-1 px-1 pb-1 landscape:col-start-2')}>
        {identityBar}
        {header}
      </header>
      {figure}
      <FocusRetainingPanel className={clsx('flex flex-col gap-2', figure && PANEL_CLASSES)}>
        {children}
      </FocusRetainingPanel>
    </main>
  );
}

interface RunHeaderProps {
  runSnapshot: RunSnapshot;
  /** Omits the counters in landscape, to leave space for a question's result below. */
  isCompact: boolean;
}

export function RunHeader({ runSnapshot, isCompact }: RunHeaderProps): ReactNode {
  return (
    <>
      <WeightsDisplay runSnapshot={runSnapshot} className="text-lg font-bold tracking-tight" />
      <RunCounters
        runSnapshot={runSnapshot}
        className={clsx(
          'flex flex-wrap justify-between gap-x-2 text-xs tracking-tight text-muted',
          isCompact && 'landscape:hidden',
        )}
      />
    </>
  );
}
