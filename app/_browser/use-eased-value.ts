import { useEffect, useRef, useState } from 'react';
import { LINE_TRANSITION_MS } from '#lib/perceptron/run/playback.ts';
import { shouldAnimate } from './motion.ts';

/**
 * Animates from the current value to `target` with smoothstep easing. `target` and `interpolate` must be referentially
 * stable between renders.
 */
export function useEasedValue<T>(target: T, interpolate: (from: T, to: T, fraction: number) => T): T {
  const [value, setValue] = useState(target);
  const currentValueRef = useRef(target);

  useEffect(() => {
    const startValue = currentValueRef.current;
    if (startValue === target) return;

    const startTime = shouldAnimate() ? performance.now() : -Infinity;
    let frameId = 0;
    const renderFrame = (): void => {
      const progress = (performance.now() - startTime) / LINE_TRANSITION_MS;
      currentValueRef.current =
        progress >= 1 ? target : interpolate(startValue, target, progress * progress * (3 - 2 * progress));
      setValue(currentValueRef.current);
      if (progress < 1) frameId = requestAnimationFrame(renderFrame);
    };
    renderFrame();
    return () => cancelAnimationFrame(frameId);
  }, [target, interpolate]);

  return value;
}

export function interpolateNumbers(from: number, to: number, fraction: number): number {
  return from + (to - from) * fraction;
}
