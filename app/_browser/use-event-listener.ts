import { useEffect, useEffectEvent } from 'react';

type PageEventMap = DocumentEventMap & WindowEventMap;

/** Calls the latest `listener` for each event of `type` that reaches `window`, while the component is mounted. */
export function useEventListener<Type extends keyof PageEventMap>(
  type: Type,
  listener: (event: PageEventMap[Type]) => void,
): void {
  const handleEvent = useEffectEvent(listener);
  useEffect(() => {
    const abortController = new AbortController();
    window.addEventListener(type, (event) => handleEvent(event as PageEventMap[Type]), {
      signal: abortController.signal,
    });
    return () => abortController.abort();
  }, [type]);
}
