import type { Learner } from '#lib/scenes/losses/learner-comparison.ts';
import { ACCENT_STROKE, DEFAULT_STROKE, type StrokeStyle } from '#app/_features/plot/shapes.tsx';

export interface LineStyle {
  stroke: StrokeStyle;
  textClassName: string;
}

/** The style of each learner's line, and of its loss curve. Dash patterns supplement the colours. */
export const LEARNER_STYLES: Record<Learner['id'], LineStyle> = {
  perceptron: { stroke: DEFAULT_STROKE, textClassName: 'text-foreground' },
  pocket: { stroke: { width: 0.2, dash: [0.2, 0.25], className: 'stroke-muted' }, textClassName: 'text-muted' },
  logistic: { stroke: ACCENT_STROKE, textClassName: 'text-accent' },
  svm: { stroke: { width: 0.2, dash: [0.8, 0.3], className: 'stroke-secondary' }, textClassName: 'text-secondary' },
};
