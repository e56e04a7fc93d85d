import type { ReactNode } from 'react';
import { getSceneView } from '#lib/scenes/controls.ts';
import { SCENE_VIEWS } from '#lib/scenes/scene-state.ts';
import { Button } from '#app/_ui/button.tsx';
import type { SceneProps } from './scene-props.ts';

interface ViewSwitcherProps extends Pick<SceneProps, 'sceneState' | 'onChange'> {
  /** A label for each of the current scene's views, in their order. */
  viewNames: readonly string[];
  /** The current view. On a wide screen, it must leave the lower right corner free for the buttons. */
  children: ReactNode;
}

/** Wraps a scene that has several views, and adds a button for each unless the page is read-only. */
export function ViewSwitcher({ sceneState, onChange, viewNames, children }: ViewSwitcherProps): ReactNode {
  const currentView = getSceneView(sceneState);
  return (
    <div className="flex flex-col gap-2 @3xl:relative @3xl:h-full">
      {onChange && (
        <div
          role="group"
          aria-label="Views"
          data-slide-control
          className="right-0 bottom-0 z-[1] flex flex-wrap gap-1 text-figure in-data-student-scene:order-last @3xl:absolute @3xl:text-base print:hidden"
        >
          {SCENE_VIEWS.filter(({ scene }) => scene === sceneState.scene).map((view, index) => (
            <Button
              key={index}
              variant={view === currentView ? 'default' : 'ghost'}
              aria-pressed={view === currentView}
              className="px-[0.5em]!"
              onClick={() => onChange({ ...view.selector })}
            >
              {viewNames[index]}
            </Button>
          ))}
        </div>
      )}
      {children}
    </div>
  );
}
