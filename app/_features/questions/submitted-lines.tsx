import { memo, type ReactNode } from 'react';
import { convertDrawnLineToLine, parseDrawnLine } from '#lib/plot/drawn-line.ts';
import type { Viewport } from '#lib/plot/viewport.ts';
import type { AnswerCounts } from '#lib/questions/question-type.ts';
import { CanvasLayer, type PaintFunction } from '../plot/canvas-layer.tsx';
import type { StrokeStyle } from '../plot/shapes.tsx';

/** For the answer, so that the class sees its own lines first. */
export const DELAYED_FADE_CLASS_NAME = 'motion-safe:animate-delayed-fade-in print:animate-none';

/** By colour name. `subtle` is for incorrect lines. */
const STROKES = {
  secondary: { width: 0.08, className: 'stroke-secondary' },
  accent: { width: 0.08, className: 'stroke-accent' },
  subtle: { width: 0.06, dash: [0.25, 0.2], className: 'stroke-subtle' },
} satisfies Record<string, StrokeStyle>;

type ColorName = keyof typeof STROKES;

/** More lines than this are drawn as solid hairlines, which a canvas rasterizes several times faster. */
const MAX_STYLED_LINES = 200;

/** The legend's stroke for the lines of `colorName`. */
export function getSubmittedLineStroke(colorName: ColorName): StrokeStyle {
  return { ...STROKES[colorName], width: 0.12 };
}

interface SubmittedLinesProps {
  answerCounts: AnswerCounts;
  colorName: ColorName;
  viewport: Viewport;
}

/** Overlays the lines of `answerCounts`. Their opacity decreases with their number, so that overlaps show agreement. */
export const SubmittedLines = memo(function SubmittedLines({
  answerCounts,
  colorName,
  viewport,
}: SubmittedLinesProps): ReactNode {
  const paintLines: PaintFunction = (context, getColor) => {
    const { em } = viewport;
    const { width, dash = [] }: StrokeStyle = STROKES[colorName];
    const isStyled = answerCounts.length <= MAX_STYLED_LINES;
    context.strokeStyle = getColor(colorName);
    context.lineWidth = isStyled ? Math.max(1, width * em) : 1 / context.getTransform().a;
    context.setLineDash(isStyled ? dash.map((length) => length * em) : []);
    const opacity = Math.min(0.8, Math.max(0.1, 2.4 / Math.sqrt(countLines(answerCounts))));

    for (const [choice, count] of answerCounts) {
      const line = parseDrawnLine(choice);
      const segment = line && viewport.clipLine(convertDrawnLineToLine(line));
      if (!segment) continue;
      context.globalAlpha = 1 - (1 - opacity) ** count;
      context.beginPath();
      for (const { x, y } of segment) context.lineTo(x, y);
      context.stroke();
    }
  };
  return <CanvasLayer viewport={viewport} onPaint={paintLines} />;
});

export function countLines(answerCounts: AnswerCounts): number {
  return answerCounts.reduce((sum, [, count]) => sum + count, 0);
}
