import { type RefCallback, useCallback, useState } from 'react';
import type { CanvasSize } from '#lib/plot/viewport.ts';

/**
 * Returns a ref, and the width, height and font size of its element, updated on resize. The size is null until the
 * element has been laid out.
 */
export function useCanvasSize(): [RefCallback<HTMLElement>, CanvasSize | null] {
  const [canvasSize, setCanvasSize] = useState<CanvasSize | null>(null);

  const ref = useCallback((element: HTMLElement) => {
    const measureElement = (): void => {
      const em = parseFloat(getComputedStyle(element).fontSize);
      setCanvasSize(element.clientWidth > 0 ? { width: element.clientWidth, height: element.clientHeight, em } : null);
    };
    const observer = new ResizeObserver(measureElement);
    observer.observe(element);
    measureElement();
    return () => observer.disconnect();
  }, []);

  return [ref, canvasSize];
}
