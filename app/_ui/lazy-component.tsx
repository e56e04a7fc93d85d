import { type ComponentType, createElement, type ReactNode, startTransition, useEffect, useReducer } from 'react';

/** Its identity is the cache key, so it must be defined outside any component. */
type ComponentLoader<Props> = () => Promise<ComponentType<Props>>;

const RETRY_DELAY_MS = 1500;
const componentsByLoader = new Map<unknown, unknown>();

export async function preloadComponent<Props>(load: ComponentLoader<Props>): Promise<void> {
  if (!componentsByLoader.has(load)) componentsByLoader.set(load, await load());
}

interface LazyComponentProps<Props> {
  load: ComponentLoader<Props>;
  props: NoInfer<Props>;
  fallback: ReactNode;
}

/**
 * Renders `fallback` until `load` succeeds, and retries after `RETRY_DELAY_MS` on failure. With React's `lazy`, a failed
 * download would unmount the whole page.
 */
export function LazyComponent<Props extends object>({ load, props, fallback }: LazyComponentProps<Props>): ReactNode {
  const [attemptCount, incrementAttemptCount] = useReducer((count: number) => count + 1, 0);
  const component = componentsByLoader.get(load) as ComponentType<Props> | undefined;

  useEffect(() => {
    if (!component)
      preloadComponent(load).then(
        () => startTransition(incrementAttemptCount),
        () => setTimeout(incrementAttemptCount, RETRY_DELAY_MS),
      );
  }, [load, component, attemptCount]);

  return component ? createElement(component, props) : fallback;
}
