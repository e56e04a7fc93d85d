import type { ReactNode } from 'react';
import { SCENE_NAMES, type SceneName } from '#lib/scenes/registry.ts';
import { LazyComponent, preloadComponent } from '#app/_ui/lazy-component.tsx';
import { SCENE_COMPONENTS } from './component-registry.ts';
import type { SceneProps } from './scene-props.ts';

/**
 * Loads every scene in advance, for pages that must never wait for one. A failed load is retried when its scene is
 * rendered.
 */
export function preloadScenes(): void {
  void Promise.allSettled(SCENE_NAMES.map((name) => preloadComponent(SCENE_COMPONENTS[name].load)));
}

/** Loads the scene `name` on its first render. Voting does not depend on it. */
export function LazyScene({ name, ...props }: SceneProps & { name: SceneName }): ReactNode {
  return (
    <LazyComponent
      load={SCENE_COMPONENTS[name].load}
      props={props}
      fallback={<p className="flex h-full min-h-64 items-center justify-center text-muted">Loading…</p>}
    />
  );
}
