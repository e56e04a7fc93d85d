import type { ReactNode } from 'react';
import { formatShortNumber } from '#lib/notation/notation.ts';
import type { PointText } from '#lib/perceptron/setup.ts';
import { addScaledVector, interpolatePositions, type Vector2 } from '#lib/plot/geometry.ts';
import { ResponsiveSvg } from '#app/_features/plot/coordinate-plane.tsx';
import { Arrow, PlotLabel } from '#app/_features/plot/shapes.tsx';

/** Each outline has length 1, and points up from the origin. */
const SEPAL_PATH = 'M0 0C.05-.15.06-.33.12-.45C.33-.56.27-.93 0-1C-.27-.93-.33-.56-.12-.45C-.06-.33-.05-.15 0 0';
const SEPAL_VEINS_PATH =
  'M0-.1V-.9M0-.35Q.03-.62.12-.82M0-.35Q-.03-.62-.12-.82M0-.35Q.06-.55.18-.68M0-.35Q-.06-.55-.18-.68';
const PETAL_PATH = 'M0 0C.03-.25.18-.48.17-.72C.16-.87.07-.97 0-1C-.07-.97-.16-.87-.17-.72C-.18-.48-.03-.25 0 0';
/** In centimetres from the centre of the flower. */
const STEM_PATH =
  'M-.35 0C-.5 1.2-.16 1.8-.16 2.6V7.2H.16V2.6C.16 1.8.5 1.2.35 0ZM0 7.2C-.4 6-1.3 5-2.2 4.6C-1.7 5.5-1 6.6-.16 7.2Z';

/** In degrees clockwise from straight up. The last of each is the one that is measured. */
const PETAL_ANGLES = [0, -34, 34] as const;
const SEPAL_ANGLES = [-114, 114] as const;
/** The extent of the drawing and its labels, in centimetres. */
const DRAWING_SIZE = { width: 14, height: 12.6, centerTop: 5.2 };

/** An iris, with the sepal length and the petal length of `flower` drawn to one scale. */
export function FlowerDiagram({ flower, className }: { flower: PointText; className: string }): ReactNode {
  const [sepalText, petalText] = [`${formatShortNumber(flower[0])} cm`, `${formatShortNumber(flower[1])} cm`];
  const [sepalLength, petalLength] = [Number(flower[0]), Number(flower[1])];
  return (
    <ResponsiveSvg
      label={`An iris. Its upright petals are ${petalText} long, and its larger, drooping sepals are ${sepalText} long.`}
      className={className}
    >
      {({ width, height, em }) => {
        const scale = Math.min(width / DRAWING_SIZE.width, height / DRAWING_SIZE.height);
        const center = { x: width / 2, y: (height - scale * DRAWING_SIZE.height) / 2 + scale * DRAWING_SIZE.centerTop };
        const computeTip = (angle: number, length: number): Vector2 => {
          const radians = (angle * Math.PI) / 180;
          return addScaledVector(center, { x: Math.sin(radians), y: -Math.cos(radians) }, length * scale);
        };
        const petalTip = computeTip(PETAL_ANGLES[2], petalLength);
        const sepalTip = computeTip(SEPAL_ANGLES[1], sepalLength);
        return (
          <>
            <g transform={`translate(${center.x} ${center.y}) scale(${scale})`} strokeLinejoin="round">
              <path d={STEM_PATH} className="fill-accent/70" />
              {SEPAL_ANGLES.map((angle) => (
                <g key={angle} transform={`rotate(${angle}) scale(${sepalLength})`} strokeWidth={0.008}>
                  <path d={SEPAL_PATH} className="fill-card" />
                  <path d={SEPAL_PATH} className="fill-secondary/45 stroke-secondary" />
                  <path d={SEPAL_VEINS_PATH} fill="none" className="stroke-secondary/50" />
                </g>
              ))}
              {PETAL_ANGLES.map((angle) => (
                <g key={angle} transform={`rotate(${angle}) scale(${petalLength})`} strokeWidth={0.011}>
                  <path d={PETAL_PATH} className="fill-card" />
                  <path d={PETAL_PATH} className="fill-secondary/20 stroke-secondary" />
                </g>
              ))}
            </g>
            <Dimension from={center} to={petalTip} em={em} />
            <Dimension from={center} to={sepalTip} em={em} />
            <DimensionLabel name="petal" value={petalText} x={petalTip.x + 3.6 * em} y={petalTip.y} />
            <DimensionLabel name="sepal" value={sepalText} x={sepalTip.x - 1.2 * scale} y={sepalTip.y + scale + em} />
          </>
        );
      }}
    </ResponsiveSvg>
  );
}

function Dimension({ from, to, em }: { from: Vector2; to: Vector2; em: number }): ReactNode {
  const midpoint = interpolatePositions(from, to, 0.5);
  return [from, to].map((end, index) => (
    <Arrow key={index} from={midpoint} to={end} width={em / 6} className="text-foreground" />
  ));
}

function DimensionLabel({ name, value, x, y }: Vector2 & { name: string; value: string }): ReactNode {
  return (
    <g className="fill-foreground text-lead">
      <PlotLabel position={{ x, y }} className="stroke-none!">
        {name}
      </PlotLabel>
      <PlotLabel position={{ x, y }} dy="1.55em" className="stroke-none! font-bold">
        {value}
      </PlotLabel>
    </g>
  );
}
