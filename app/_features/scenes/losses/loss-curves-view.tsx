import clsx from 'clsx';
import { scaleLinear } from 'd3-scale';
import type { ReactNode } from 'react';
import { FORMULAS } from '#lib/notation/formulas.ts';
import { LOSS_FORMULAS } from '#lib/notation/theory-formulas.ts';
import { LOSS_FUNCTIONS } from '#lib/perceptron/linear-classifiers.ts';
import type { Vector2 } from '#lib/plot/geometry.ts';
import { Slide, SLIDE_FIGURE_CLASS_NAME, SlideHeadline, SlidePanel } from '#app/_ui/slide.tsx';
import { Chart } from '#app/_features/plot/chart.tsx';
import { LineSwatch } from '#app/_features/plot/legend.tsx';
import { PlotLabel, Polyline } from '#app/_features/plot/shapes.tsx';
import { GlossaryTerm } from '../glossary/glossary-term.tsx';
import { LEARNER_STYLES, type LineStyle } from './learner-styles.ts';
import { renderFormula } from './loss-formula.tsx';

interface LossCurve extends LineStyle {
  name: string;
  formula: ReactNode;
  /** In data coordinates. */
  vertices: Vector2[];
  /** The position of the curve's name, in data coordinates. No other curve crosses it. */
  labelPosition: Vector2;
  labelAnchor?: 'end';
  /** Completes the chart's description. */
  shape: string;
  headline: string;
  explanation: ReactNode;
}

const [X_MIN, X_MAX, Y_MAX] = [-2, 3, 3];
const SAMPLES_PER_UNIT = 12;

/** Samples include every integer, where the losses have their corners. */
function sampleLoss(computeLoss: (margin: number) => number): Vector2[] {
  return Array.from({ length: (X_MAX - X_MIN) * SAMPLES_PER_UNIT + 1 }, (_, index) => {
    const x = X_MIN + index / SAMPLES_PER_UNIT;
    return { x, y: computeLoss(x) };
  });
}

/** One for each position of the view's demo. */
const CURVES: readonly LossCurve[] = [
  {
    ...LEARNER_STYLES.pocket,
    name: 'Zero-one',
    formula: '1 for a mistake',
    vertices: [
      { x: X_MIN, y: 1 },
      { x: 0, y: 1 },
      { x: 0, y: 0 },
      { x: X_MAX, y: 0 },
    ],
    labelPosition: { x: 0.15, y: 1.1 },
    shape: 'drops from 1 to 0 at 0',
    headline: 'A loss is the cost of one point',
    explanation: 'The simplest loss counts mistakes. It is flat, so it cannot say which way to move the line.',
  },
  {
    ...LEARNER_STYLES.perceptron,
    name: 'Perceptron',
    formula: renderFormula(LOSS_FORMULAS.perceptron),
    vertices: sampleLoss(LOSS_FUNCTIONS.perceptron),
    labelPosition: { x: -0.35, y: 0.15 },
    labelAnchor: 'end',
    shape: 'falls in a straight line, and reaches 0 at 0',
    headline: 'The perceptron’s loss has a slope to follow',
    explanation: (
      <>
        The update <GlossaryTerm id="update-rule">rule</GlossaryTerm> is stochastic gradient descent on this loss. A
        point that is barely correct costs nothing.
      </>
    ),
  },
  {
    ...LEARNER_STYLES.svm,
    name: 'Hinge',
    formula: renderFormula(LOSS_FORMULAS.hinge),
    vertices: sampleLoss(LOSS_FUNCTIONS.hinge),
    labelPosition: { x: -1.1, y: 2.35 },
    shape: 'falls in a straight line, and reaches 0 at 1',
    headline: 'The hinge loss asks for a margin',
    explanation: `A correct point still has a cost until ${FORMULAS.margin} reaches 1. A support vector machine (SVM) trains on this loss.`,
  },
  {
    ...LEARNER_STYLES.logistic,
    name: 'Logistic',
    formula: renderFormula(LOSS_FORMULAS.logistic),
    vertices: sampleLoss(LOSS_FUNCTIONS.logistic),
    labelPosition: { x: 1.1, y: 0.45 },
    shape: 'falls smoothly, and never reaches 0',
    headline: 'The logistic loss never reaches 0',
    explanation: 'Even a correct point keeps pushing the line away. Logistic regression minimises this loss.',
  },
];

/** Introduces the curve at `curveIndex`, and keeps the earlier ones for comparison. */
export function LossCurvesView({ curveIndex }: { curveIndex: number }): ReactNode {
  const { headline, explanation } = CURVES[curveIndex] ?? {};
  return (
    <Slide>
      <LossChart curves={CURVES.slice(0, curveIndex + 1)} />
      <SlidePanel className="@3xl:gap-6">
        <div aria-live="polite" className="flex flex-col gap-3 @3xl:min-h-[9.5em]">
          <SlideHeadline>{headline}</SlideHeadline>
          <p>{explanation}</p>
        </div>
        <dl aria-label="The losses">
          {CURVES.map(({ name, formula, stroke, textClassName }, index) => (
            <div
              key={name}
              className={clsx(
                'flex flex-wrap items-baseline justify-between gap-x-3 border-t border-divider py-[0.5em]',
                textClassName,
                index > curveIndex && 'invisible',
              )}
            >
              <dt className="font-semibold">
                <LineSwatch strokeStyle={stroke} /> {name}
              </dt>
              <dd data-arithmetic className={clsx('text-lead', index === curveIndex && 'font-bold')}>
                {formula}
              </dd>
            </div>
          ))}
        </dl>
      </SlidePanel>
    </Slide>
  );
}

function LossChart({ curves }: { curves: readonly LossCurve[] }): ReactNode {
  const descriptions = curves.map(({ name, shape }) => `The ${name.toLowerCase()} loss ${shape}.`);
  return (
    <Chart
      label={`The loss of one point against ${FORMULAS.margin}. ${descriptions.join(' ')}`}
      x={{ scale: scaleLinear().domain([X_MIN, X_MAX]), name: FORMULAS.margin, ticks: [-2, -1, 0, 1, 2, 3] }}
      y={{ scale: scaleLinear().domain([0, Y_MAX]), name: 'loss of one point', ticks: [0, 1, 2, 3] }}
      className={SLIDE_FIGURE_CLASS_NAME}
    >
      {(toPixels, em, { left, bottom, top }) => {
        const zeroX = toPixels(0, 0).x;
        return (
          <>
            <rect x={left} y={bottom} width={zeroX - left} height={top - bottom} className="fill-foreground/5" />
            <PlotLabel position={{ x: zeroX - em / 2, y: bottom + em }} textAnchor="end" className="fill-muted">
              mistake
            </PlotLabel>
            <PlotLabel position={{ x: zeroX + em / 2, y: bottom + em }} textAnchor="start" className="fill-muted">
              correct
            </PlotLabel>
            {curves.map(({ name, vertices, stroke, labelPosition, labelAnchor, textClassName }, index) => {
              const isCurrent = index === curves.length - 1;
              return (
                <g key={name} fill="currentColor" className={clsx(textClassName, isCurrent && 'font-bold')}>
                  <Polyline
                    points={vertices.map(({ x, y }) => toPixels(x, y))}
                    {...stroke}
                    width={isCurrent ? 0.3 : 0.11}
                  />
                  <PlotLabel position={toPixels(labelPosition.x, labelPosition.y)} textAnchor={labelAnchor ?? 'start'}>
                    {name}
                  </PlotLabel>
                </g>
              );
            })}
          </>
        );
      }}
    </Chart>
  );
}
