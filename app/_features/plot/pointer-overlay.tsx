import type { ComponentProps, MouseEvent, ReactNode } from 'react';
import { listCorners, type Vector2 } from '#lib/plot/geometry.ts';
import type { Viewport } from '#lib/plot/viewport.ts';
import { formatSvgPoints } from './shapes.tsx';

/**
 * A transparent layer over the plot that receives pointer events. Each of its actions must also have a keyboard
 * control.
 */
export function PointerOverlay({ viewport, ...props }: { viewport: Viewport } & ComponentProps<'polygon'>): ReactNode {
  return (
    <polygon
      points={formatSvgPoints(listCorners(viewport.area))}
      className="cursor-pointer fill-transparent"
      {...props}
    />
  );
}

/** Returns the position of a mouse or pointer event in pixels, relative to the SVG element. */
export function getPointerPosition({ currentTarget, clientX, clientY }: MouseEvent<SVGElement>): Vector2 {
  const svgBounds = currentTarget.ownerSVGElement?.getBoundingClientRect();
  return { x: clientX - (svgBounds?.left ?? 0), y: clientY - (svgBounds?.top ?? 0) };
}
