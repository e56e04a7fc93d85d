import clsx from 'clsx';
import type { ReactNode } from 'react';
import {
  formatLabel,
  formatPoint,
  formatShortNumber,
  formatWeights,
  formatActivation,
} from '#lib/notation/notation.ts';
import { computeNeuronState, type NeuronState } from '#lib/scenes/neuron/neuron-state.ts';
import type { Vector2 } from '#lib/plot/geometry.ts';
import type { CanvasSize } from '#lib/plot/viewport.ts';
import { FEATURE_SYMBOLS, WEIGHT_SYMBOLS } from '#lib/notation/formulas.ts';
import { NEURON_SYMBOLS } from '#lib/notation/diagram-symbols.ts';
import { Arrow, PlotLabel, Polyline } from '#app/_features/plot/shapes.tsx';
import { ResponsiveSvg } from '#app/_features/plot/coordinate-plane.tsx';
import type { SceneProps } from '../scene-props.ts';
import { CHARACTER_WIDTH_EM, WeightEdge } from './weight-edge.tsx';

const NODE_RADIUS_EM = 1.15;
/** The graph of the sign function, in ems from the centre of its node. */
const SIGN_ICON_POINTS = [
  { x: -0.65, y: 0.45 },
  { x: 0, y: 0.45 },
  { x: 0, y: -0.45 },
  { x: 0.65, y: -0.45 },
];

/** If the instructor has hidden the plot, a student votes from the diagram too. */
export function renderNeuronVoteFigure(props: SceneProps, className: string): ReactNode {
  return props.sceneState.showsPlot ? null : (
    <NeuronDiagram {...props} className={clsx(className, 'max-lg:landscape:text-xs!')} />
  );
}

export function NeuronDiagram({
  setup,
  runSnapshot,
  isQuestionPending,
  className,
}: SceneProps & { className: string }): ReactNode {
  const neuronState = computeNeuronState(runSnapshot, isQuestionPending);
  return (
    <ResponsiveSvg label={describeNeuron(neuronState)} className={className}>
      {(canvas) => renderDiagram(canvas, neuronState, isQuestionPending ? -1 : runSnapshot.t, setup.options.bias)}
    </ResponsiveSvg>
  );
}

function describeNeuron({ point, before, outcome }: NeuronState): string {
  const weightsDescription = `A neuron with ${formatWeights(formatShortNumber, before)}`;
  if (!point) return `${weightsDescription}, and no input yet.`;
  const inputDescription = `${weightsDescription}, given ${formatPoint(formatShortNumber, point)}.`;
  return outcome
    ? `${inputDescription} Its activation is ${formatShortNumber(outcome.a)}, and it predicts ${formatNeuronPrediction(outcome)}.`
    : inputDescription;
}

function formatNeuronPrediction({ prediction }: NonNullable<NeuronState['outcome']>): string {
  return prediction === 0 ? '0' : formatLabel(prediction);
}

/** A new `step` restarts the animation of the inputs along the edges. */
function renderDiagram(
  { width, height, em }: CanvasSize,
  { point, before, after, outcome }: NeuronState,
  step: number,
  hasBias: boolean,
): ReactNode {
  const radius = NODE_RADIUS_EM * em;
  const centerY = height / 2;
  const rowOffset = Math.min(centerY - 1.7 * em, Math.max(0.36 * height, 4 * em), 7 * em);
  const nodeSpacing = Math.max(3.3 * em, 0.22 * (width - 6 * em));
  const predictionPosition = { x: width - 1.3 * em, y: centerY };
  const signPosition = { x: predictionPosition.x - nodeSpacing, y: centerY };
  const sumPosition = { x: signPosition.x - nodeSpacing, y: centerY };
  const labelOffset = Math.max(3.5 * em, Math.min(rowOffset, 4.6 * em));
  const labelPosition = { x: predictionPosition.x, y: centerY + labelOffset };

  const inputIndexes = ([0, 1, 2] as const).slice(0, hasBias ? 3 : 2);
  const inputTexts = inputIndexes.map((index) => (index === 2 ? '1' : point ? formatShortNumber(point[index]) : ''));
  const inputWidth = Math.max(2 * radius, ...inputTexts.map(({ length }) => (length * CHARACTER_WIDTH_EM + 0.8) * em));
  const inputRight = 1.5 * em + inputWidth;
  const maxMagnitude = Math.max(...[...before, ...after].map((weight) => Math.abs(Number(weight))));

  const renderArrow = (from: Vector2, to: Vector2): ReactNode => (
    <Arrow
      from={{ ...from, x: from.x + radius }}
      to={{ ...to, x: to.x - radius }}
      width={em / 8}
      className={outcome ? 'text-foreground' : 'text-subtle'}
    />
  );
  const renderCaption = ({ x, y }: Vector2, offsetXEm: number, offsetYEm: number, text?: string): ReactNode => (
    <PlotLabel position={{ x: x + offsetXEm * em, y: y + offsetYEm * em }} strokeWidth={0} className="fill-muted">
      {text}
    </PlotLabel>
  );

  return (
    <g className="font-medium tabular-nums">
      {inputIndexes.map((index) => {
        const y = centerY + rowOffset * (hasBias ? index - 1 : 1.4 * index - 0.7);
        return (
          <g key={index}>
            <WeightEdge
              from={{ x: inputRight, y }}
              to={sumPosition}
              symbol={WEIGHT_SYMBOLS[index]}
              weight={before[index]}
              newWeight={outcome?.updated ? after[index] : null}
              maxMagnitude={maxMagnitude}
              animationKey={point && step}
              em={em}
            />
            <DiagramNode
              position={{ x: inputRight - inputWidth / 2, y }}
              radius={radius}
              width={inputWidth}
              text={inputTexts[index]}
              classLabel={index === 2 ? undefined : point?.[2]}
            />
            {renderCaption({ x: 0, y }, 0.6, 0, FEATURE_SYMBOLS.at(index))}
          </g>
        );
      })}

      {renderArrow(sumPosition, signPosition)}
      {renderArrow(signPosition, predictionPosition)}
      <DiagramNode position={sumPosition} radius={radius} text={NEURON_SYMBOLS.sum} />
      {renderCaption(sumPosition, 0.5, 1.9, 'sum')}
      <PlotLabel
        position={{ x: sumPosition.x, y: centerY - 1.9 * em }}
        textAnchor="start"
        strokeWidth={0}
        className="fill-foreground font-bold"
      >
        {formatActivation(formatShortNumber, outcome?.a)}
      </PlotLabel>

      <DiagramNode position={signPosition} radius={radius} />
      <Polyline
        points={SIGN_ICON_POINTS.map(({ x, y }) => ({ x: signPosition.x + x * em, y: centerY + y * em }))}
        width={0.12}
        className="stroke-foreground"
      />
      {renderCaption(signPosition, 0, 1.9, 'sign')}

      <DiagramNode
        position={predictionPosition}
        radius={radius}
        text={outcome ? formatNeuronPrediction(outcome) : '?'}
        classLabel={outcome?.prediction}
      />
      {renderCaption(predictionPosition, 0, -1.9, NEURON_SYMBOLS.prediction)}
      {point && (
        <>
          <DiagramNode position={labelPosition} radius={radius} text={formatLabel(point[2])} classLabel={point[2]} />
          {renderCaption(labelPosition, -3.1, 0, `label ${NEURON_SYMBOLS.label}`)}
        </>
      )}
      {outcome && (
        <PlotLabel
          position={{ x: labelPosition.x, y: centerY + labelOffset / 2 }}
          strokeWidth={0}
          className="fill-foreground text-[1.4em] font-bold"
        >
          {outcome.updated ? '≠' : '='}
        </PlotLabel>
      )}
    </g>
  );
}

interface DiagramNodeProps {
  position: Vector2;
  radius: number;
  width?: number;
  text?: string;
  /** If it is +1 or −1, the node has the colour of that class. */
  classLabel?: number;
}

function DiagramNode({ position, radius, width = 2 * radius, text, classLabel }: DiagramNodeProps): ReactNode {
  return (
    <g className={clsx(classLabel === 1 && 'text-positive', classLabel === -1 && 'text-negative-text')}>
      <rect
        x={position.x - width / 2}
        y={position.y - radius}
        width={width}
        height={2 * radius}
        rx={radius}
        stroke="currentColor"
        strokeWidth="0.1em"
        className="fill-card"
      />
      <PlotLabel position={position} strokeWidth={0} fill="currentColor" className="font-bold">
        {text}
      </PlotLabel>
    </g>
  );
}
