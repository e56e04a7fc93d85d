import clsx from 'clsx';
import type { ReactNode } from 'react';
import { FEATURE_SYMBOLS } from '#lib/notation/formulas.ts';
import { HIDDEN_UNIT_SYMBOLS, NEURON_SYMBOLS } from '#lib/notation/diagram-symbols.ts';
import { addScaledVector, computeDisplacement, normalizeVector } from '#lib/plot/geometry.ts';
import type { CanvasSize } from '#lib/plot/viewport.ts';
import { ResponsiveSvg } from '#app/_features/plot/coordinate-plane.tsx';
import { Arrow, Circle, PlotLabel } from '#app/_features/plot/shapes.tsx';

const LAYERS = [
  { name: 'inputs', symbols: FEATURE_SYMBOLS, className: 'text-foreground' },
  { name: 'hidden units', symbols: HIDDEN_UNIT_SYMBOLS, className: 'text-secondary' },
  { name: 'output', symbols: [NEURON_SYMBOLS.prediction], className: 'text-foreground' },
];

/** A network with two hidden units. If `isBackward`, its arrows follow the gradient from the output to the inputs. */
export function NetworkDiagram({ isBackward, className }: { isBackward?: boolean; className: string }): ReactNode {
  function renderDiagram({ width, height, em }: CanvasSize): ReactNode {
    const radius = 1.15 * em;
    const centerY = (height - 1.6 * em) / 2;
    const rowSpacing = Math.min(2 * (centerY - 1.3 * em), 8 * em);
    const layerSpacing = Math.min(width / 2 - 2 * em, 11 * em);
    const layers = LAYERS.map((layer, layerIndex) => {
      const x = width / 2 + (layerIndex - 1) * layerSpacing;
      const nodes = layer.symbols.map((symbol, index, { length }) => ({
        symbol,
        position: { x, y: centerY + (index - (length - 1) / 2) * rowSpacing },
      }));
      return { ...layer, x, nodes };
    });

    return layers.map(({ name, x, nodes, className }, layerIndex) => (
      <g key={name} className={className}>
        {nodes.map(({ symbol, position }) => (
          <g key={symbol}>
            {layers[layerIndex + 1]?.nodes.map((target) => {
              const [from, to] = isBackward ? [target.position, position] : [position, target.position];
              const direction = normalizeVector(computeDisplacement(from, to));
              return (
                <Arrow
                  key={target.symbol}
                  from={addScaledVector(from, direction, radius)}
                  to={addScaledVector(to, direction, -radius)}
                  width={em / 7}
                  className={isBackward ? 'text-accent' : 'text-muted'}
                />
              );
            })}
            <Circle center={position} r={radius} stroke="currentColor" strokeWidth="0.1em" className="fill-card" />
            <PlotLabel position={position} strokeWidth={0} fill="currentColor" className="font-bold">
              {symbol}
            </PlotLabel>
          </g>
        ))}
        <PlotLabel position={{ x, y: centerY + rowSpacing / 2 + 2.1 * em }} strokeWidth={0} fill="currentColor">
          {name}
        </PlotLabel>
      </g>
    ));
  }

  const label = isBackward
    ? 'Arrows lead from the output back through two hidden units to the inputs.'
    : 'Two inputs feed two hidden units, which feed one output.';
  return (
    <ResponsiveSvg label={label} className={clsx('text-figure', className)}>
      {renderDiagram}
    </ResponsiveSvg>
  );
}
