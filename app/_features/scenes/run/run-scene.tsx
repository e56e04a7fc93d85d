import type { ReactNode } from 'react';
import type { Emphasis } from '#lib/plot/plot-content.ts';
import { Button } from '#app/_ui/button.tsx';
import { Slide, SLIDE_FIGURE_CLASS_NAME } from '#app/_ui/slide.tsx';
import { Plot } from '#app/_features/plot/plot.tsx';
import type { SceneProps } from '../scene-props.ts';
import { RunHistory } from './run-history.tsx';
import { StepPanel } from './step-panel.tsx';

interface RunSceneProps extends SceneProps {
  /** Replaces `StepPanel`. A room passes its lobby, its vote or its result. */
  panel?: ReactNode;
  emphasis?: Emphasis;
}

export function RunScene({ panel, emphasis, ...props }: RunSceneProps): ReactNode {
  const { runSnapshot, sceneState, onChange } = props;
  const { showsRunHistory } = sceneState;
  return (
    <div className="flex flex-col gap-2 @3xl:h-full">
      <div className="min-h-0 @3xl:flex-1">
        {showsRunHistory ? (
          <RunHistory {...props} />
        ) : (
          <Slide>
            <Plot runSnapshot={runSnapshot} emphasis={emphasis} className={SLIDE_FIGURE_CLASS_NAME} />
            {panel ?? <StepPanel runSnapshot={runSnapshot} />}
          </Slide>
        )}
      </div>
      {onChange && (
        // One button serves both views, so that it keeps the keyboard focus. The stage has this control under More.
        <Button
          data-slide-control
          className="self-end text-sm in-data-projected:hidden print:hidden"
          onClick={() => onChange({ showsRunHistory: !showsRunHistory })}
        >
          {showsRunHistory ? 'Show the plot' : 'Show the history'}
        </Button>
      )}
    </div>
  );
}
