/**
 * For each canvas on the page, a function that paints its content on `context`, in the canvas's CSS pixels and the
 * current colours. A saved figure uses it, because it needs the light theme and a higher resolution.
 */
export const canvasPainters = new WeakMap<HTMLCanvasElement, (context: CanvasRenderingContext2D) => void>();
