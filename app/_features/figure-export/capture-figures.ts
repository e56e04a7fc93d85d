// Copies what is visible on the page. An answer that the page conceals therefore cannot reach a saved file.
import { canvasPainters } from '#app/_browser/canvas-painters.ts';
import type { Clip, Drawing, DrawingItem, ImageItem, Rectangle } from './drawing.ts';
import { buildRectanglePath, IDENTITY_MATRIX, readBoxItems, readMatrix, readPathData } from './read-shapes.ts';
import { readFill, readStroke } from './read-style.ts';
import { readHtmlText, readInputText, readSvgText } from './read-text.ts';

const IMAGE_SELECTOR = 'svg[role=img]:not(.lucide)';
const FIGURE_SELECTOR = `figure, ${IMAGE_SELECTOR}`;
const OMITTED_SELECTOR =
  '[data-slide-control], .sr-only, dialog, select, [type=range], [type=checkbox], defs, clipPath, mask, title';
const CANVAS_PIXEL_RATIO = 3;
const MARGIN_PX = 12;

/** Captures each outermost figure in `container`, and the whole of `container`, in the light theme. */
export function captureFigures(container: Element): { figures: Drawing[]; wholeView: Drawing } {
  const figureElements = [...container.querySelectorAll(FIGURE_SELECTOR)].filter(
    (element) => !element.parentElement?.closest(FIGURE_SELECTOR) && element.getClientRects().length > 0,
  );
  // The attribute is removed before the next frame, so the page does not flash.
  document.documentElement.toggleAttribute('data-light-theme', true);
  try {
    for (const animation of container.getAnimations({ subtree: true })) {
      if (animation.effect?.getComputedTiming().endTime !== Infinity) animation.finish();
    }
    return { figures: figureElements.map(captureElement), wholeView: captureElement(container) };
  } finally {
    document.documentElement.toggleAttribute('data-light-theme', false);
  }
}

function captureElement(root: Element): Drawing {
  const images = root.matches(IMAGE_SELECTOR) ? [root] : [...root.querySelectorAll(IMAGE_SELECTOR)];
  return {
    description: images.map((image) => image.getAttribute('aria-label')).join(' '),
    bounds: measureBounds(root),
    items: readItems(root, 1, []),
  };
}

/** Includes any label that extends beyond `root`. */
function measureBounds(root: Element): Rectangle {
  const boxes = [root, ...root.querySelectorAll('text')]
    .map((element) => element.getBoundingClientRect())
    .filter(({ width }) => width > 0);
  const x = Math.floor(Math.min(...boxes.map(({ left }) => left))) - MARGIN_PX;
  const y = Math.floor(Math.min(...boxes.map(({ top }) => top))) - MARGIN_PX;
  return {
    x,
    y,
    width: Math.ceil(Math.max(...boxes.map(({ right }) => right))) + MARGIN_PX - x,
    height: Math.ceil(Math.max(...boxes.map(({ bottom }) => bottom))) + MARGIN_PX - y,
  };
}

function readItems(element: Element, parentOpacity: number, parentClips: Clip[]): DrawingItem[] {
  const style = getComputedStyle(element);
  const opacity = parentOpacity * Number(style.opacity);
  if (style.display === 'none' || opacity === 0 || element.matches(OMITTED_SELECTOR)) return [];
  const isVisible = style.visibility === 'visible';
  const clips = [...parentClips, ...readClipPath(element, style)];

  if (element instanceof SVGTextElement) return readSvgText(element, opacity, { matrix: readMatrix(element), clips });
  if (element instanceof SVGGeometryElement) {
    const [fill, stroke] = [readFill(style, opacity), readStroke(element, style, opacity)];
    const pathData = readPathData(element);
    if (!isVisible || !pathData || !(fill ?? stroke)) return [];
    const fillRule = style.fillRule as CanvasFillRule;
    return [{ type: 'path', matrix: readMatrix(element), clips, pathData, fill, fillRule, stroke }];
  }
  if (element instanceof HTMLCanvasElement) return isVisible ? [copyCanvas(element, opacity, clips)] : [];

  const isHtml = element instanceof HTMLElement;
  const placement = { matrix: IDENTITY_MATRIX, clips: [...clips, ...readOverflowClip(element, style)] };
  return [
    ...(isHtml && isVisible ? readBoxItems(element, style, opacity, { ...placement, clips }) : []),
    ...(element instanceof HTMLInputElement && isVisible ? [readInputText(element, opacity, placement)] : []),
    ...[...element.childNodes].flatMap((child) => {
      if (child instanceof Element) return readItems(child, opacity, placement.clips);
      return child instanceof Text && isHtml && isVisible ? readHtmlText(child, element, opacity, placement) : [];
    }),
  ];
}

function readClipPath(element: Element, style: CSSStyleDeclaration): Clip[] {
  const id = /#([^")]+)/.exec(style.clipPath)?.[1];
  const clipPath = id && document.getElementById(decodeURIComponent(id));
  if (!clipPath || !(element instanceof SVGGraphicsElement)) return [];
  return [{ pathData: [...clipPath.children].map(readPathData).join(''), matrix: readMatrix(element) }];
}

function readOverflowClip(element: Element, style: CSSStyleDeclaration): Clip[] {
  if (style.overflowX === 'visible') return [];
  const { parentElement } = element;
  if (element instanceof SVGSVGElement && parentElement instanceof SVGGraphicsElement) {
    const [x = 0, y = 0, width = 0, height = 0] = [element.x, element.y, element.width, element.height].map(
      ({ baseVal }) => baseVal.value,
    );
    return [{ pathData: buildRectanglePath({ x, y, width, height }), matrix: readMatrix(parentElement) }];
  }
  const pathData = buildRectanglePath(element.getBoundingClientRect(), parseFloat(style.borderTopLeftRadius));
  return [{ pathData, matrix: IDENTITY_MATRIX }];
}

function copyCanvas(source: HTMLCanvasElement, opacity: number, clips: Clip[]): ImageItem {
  const canvas = Object.assign(document.createElement('canvas'), {
    width: source.clientWidth * CANVAS_PIXEL_RATIO,
    height: source.clientHeight * CANVAS_PIXEL_RATIO,
  });
  const context = canvas.getContext('2d');
  if (context) {
    context.scale(CANVAS_PIXEL_RATIO, CANVAS_PIXEL_RATIO);
    canvasPainters.get(source)?.(context);
  }
  return { type: 'image', matrix: IDENTITY_MATRIX, clips, canvas, opacity, bounds: source.getBoundingClientRect() };
}
