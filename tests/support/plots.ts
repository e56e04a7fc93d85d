import type { Box } from '#lib/plot/geometry.ts';

/** The plot's canvas on a phone in each orientation, at 1024×768 and at 1080p. */
export const CANVASES = [
  { width: 344, height: 280, em: 12 },
  { width: 272, height: 230, em: 12 },
  { width: 480, height: 590, em: 21.6 },
  { width: 980, height: 840, em: 32.4 },
];

export function listOverlappingPairs(boxes: readonly Box[]) {
  return boxes.flatMap((p, index) =>
    boxes
      .slice(index + 1)
      .filter((q) => p.left < q.right && q.left < p.right && p.bottom < q.top && q.bottom < p.top)
      .map((q) => [p, q]),
  );
}
