import { type ReactNode, useLayoutEffect, useRef, useSyncExternalStore } from 'react';
import type { Viewport } from '#lib/plot/viewport.ts';
import { canvasPainters } from '#app/_browser/canvas-painters.ts';

/** `getColor` takes a colour name from tailwind.config.ts. */
export type PaintFunction = (context: CanvasRenderingContext2D, getColor: (name: string) => string) => void;

const DARK_SCHEME_QUERY = '(prefers-color-scheme: dark)';
const MAX_PIXEL_RATIO = 2;

function subscribeToColorScheme(onChange: () => void): () => void {
  const query = matchMedia(DARK_SCHEME_QUERY);
  query.addEventListener('change', onChange);
  return () => query.removeEventListener('change', onChange);
}

/** A plot layer that is rasterized once to a canvas. Thousands of SVG elements would be repainted on every frame. */
export function CanvasLayer({
  viewport: { area },
  onPaint,
}: {
  viewport: Viewport;
  onPaint: PaintFunction;
}): ReactNode {
  const [width, height] = [Math.ceil(area.right), Math.ceil(area.top)];
  const canvasRef = useRef<HTMLCanvasElement>(null);
  const isDark = useSyncExternalStore(subscribeToColorScheme, () => matchMedia(DARK_SCHEME_QUERY).matches);

  useLayoutEffect(() => {
    const context = canvasRef.current?.getContext('2d');
    if (!context) return;
    const pixelRatio = Math.min(MAX_PIXEL_RATIO, devicePixelRatio);
    Object.assign(context.canvas, { width: width * pixelRatio, height: height * pixelRatio });
    context.scale(pixelRatio, pixelRatio);
    const style = getComputedStyle(context.canvas);
    const paint = (target: CanvasRenderingContext2D): void =>
      onPaint(target, (name) => style.getPropertyValue(`--${name}`));
    canvasPainters.set(context.canvas, paint);
    paint(context);
  }, [onPaint, width, height, isDark]);

  return (
    <foreignObject width={width} height={height} pointerEvents="none">
      <canvas ref={canvasRef} className="size-full" />
    </foreignObject>
  );
}
