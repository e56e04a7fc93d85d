import type { ReactNode } from 'react';
import { Button } from '#app/_ui/button.tsx';
import { DatasetSelect, RunButtons } from '../host/run-controls.tsx';
import { VoteButtons } from '../host/vote-controls.tsx';
import { MoreMenu, type MoreMenuProps } from './more-menu.tsx';

/** One row of at most 11 controls. The row is 76.5 em wide, so its text is below 1 rem on a 4:3 projector. */
export function ControlBar(props: MoreMenuProps): ReactNode {
  return (
    <nav
      aria-label="Controls"
      data-slide-control="bar"
      className="relative flex shrink-0 flex-wrap items-center gap-x-[0.8em] gap-y-1 border-t border-divider bg-card px-[1em] widescreen:px-6 py-1 text-sm projector:h-13 projector:flex-nowrap projector:text-[min(1rem,100vw/76.5)] projector:[&>div>:is(button,select)]:min-h-9 [&>div>button]:px-[0.55em]"
    >
      <div className="flex flex-wrap gap-1 projector:flex-nowrap">
        <RunButtons {...props} actions={['back', 'step', 'epoch', 'play', 'reset']} />
      </div>
      <div className="flex min-w-0 flex-wrap gap-1 projector:grid projector:shrink-0 projector:grid-cols-[19em_auto_auto] [&>button]:justify-self-end">
        <VoteButtons {...props} />
      </div>
      <div className="flex min-w-0 flex-auto justify-end gap-1">
        <DatasetSelect {...props} />
        <Button variant="ghost" onClick={() => props.onOpenDialog('options')}>
          Options
        </Button>
        <MoreMenu {...props} />
      </div>
    </nav>
  );
}
