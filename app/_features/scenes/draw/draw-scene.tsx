import clsx from 'clsx';
import type { ReactNode } from 'react';
import { formatCount } from '#lib/notation/notation.ts';
import {
  FINE_SHIFT_STEP_COUNT,
  formatDrawnLine,
  getPointBounds,
  parseDrawnLine,
  serializeDrawnLine,
} from '#lib/plot/drawn-line.ts';
import { findLineErrors, getUnfittedLine } from '#lib/plot/line-errors.ts';
import { describePoints } from '#lib/plot/text-alternative.ts';
import type { SceneChange } from '#lib/scenes/scene-state.ts';
import { useThrottledDraft } from '#app/_browser/use-throttled-draft.ts';
import { Button } from '#app/_ui/button.tsx';
import { Slide, SLIDE_FIGURE_CLASS_NAME, SlideHeadline, SlidePanel } from '#app/_ui/slide.tsx';
import { DataPoints, PlotBackground } from '#app/_features/plot/coordinate-plane.tsx';
import { DatasetFigure } from '#app/_features/plot/dataset-figure.tsx';
import { DraggableLine } from '#app/_features/plot/draggable-line.tsx';
import { ErrorRings } from '#app/_features/plot/error-rings.tsx';
import { LineSliders } from '#app/_features/plot/line-sliders.tsx';
import { SeparationTask } from '#app/_features/plot/separation-task.tsx';
import type { SceneProps } from '../scene-props.ts';

/** The points without a boundary, and a line to try. */
export function DrawScene({ setup: { dataset }, sceneState, onChange, onFollowHost }: SceneProps): ReactNode {
  const [draft, setDraft, discardDraft] = useThrottledDraft((change: SceneChange) => onChange?.(change));
  const moveLine = (trialLine: string | null): void => setDraft({ trialLine });
  const { points } = dataset;
  const line = parseDrawnLine((draft ?? sceneState).trialLine ?? '');
  const errors = line && findLineErrors(line, points);
  const errorText = errors && formatCount(errors.misclassifiedPoints.length, 'error');
  const bounds = getPointBounds(dataset);
  const lineDescription = line ? `${formatDrawnLine(line, bounds)}, ${errorText}` : '';

  function followHost(): void {
    discardDraft();
    onFollowHost?.();
  }

  return (
    <Slide>
      <DatasetFigure
        dataset={dataset}
        box={bounds.box}
        label={`${describePoints(points)}${line ? ` The line is ${lineDescription}.` : ''}`}
        className={clsx(SLIDE_FIGURE_CLASS_NAME, line && onChange && 'touch-none')}
      >
        {(viewport) => (
          <>
            <PlotBackground viewport={viewport} line={errors?.orientedLine} />
            {errors && <ErrorRings points={errors.misclassifiedPoints} viewport={viewport} />}
            <DataPoints points={points} viewport={viewport} />
            {line && (
              <DraggableLine
                line={line}
                viewport={viewport}
                controls={{ isClosed: !onChange, onDraft: moveLine, onAnswer: moveLine }}
              />
            )}
          </>
        )}
      </DatasetFigure>

      <SlidePanel className="@3xl:gap-8">
        <div className="hidden @3xl:block">
          <SlideHeadline>Can one straight line separate the two classes?</SlideHeadline>
        </div>
        <p className="text-lead">
          <SeparationTask dataset={dataset} />
        </p>
        <div className="flex flex-col gap-1 @3xl:min-h-[9em] @3xl:gap-2">
          <div className="flex items-center justify-between gap-3">
            <p role="status" className="text-headline font-bold text-secondary tabular-nums empty:absolute">
              {errorText}
            </p>
            {onFollowHost && (
              <Button variant="ghost" onClick={followHost} className="text-base">
                Follow the instructor
              </Button>
            )}
            {onChange && !(onFollowHost && line) && (
              <Button
                data-slide-control
                variant={line ? 'ghost' : 'default'}
                onClick={() => moveLine(line ? null : serializeDrawnLine(getUnfittedLine(dataset)))}
                className="text-base print:hidden"
              >
                {line ? 'Remove the line' : 'Try a line'}
              </Button>
            )}
          </div>
          {errors && (
            <p className="order-1 text-muted @3xl:order-none @3xl:min-h-[2.6em]">
              {errors.misclassifiedPoints.length === 0
                ? 'This line separates the classes. Is it the only one?'
                : 'An error is a point on the wrong side, or exactly on the line.'}
            </p>
          )}
          {line && onChange && (
            <LineSliders
              line={line}
              bounds={bounds}
              shiftStepCount={FINE_SHIFT_STEP_COUNT}
              valueText={lineDescription}
              onChange={moveLine}
            />
          )}
        </div>
      </SlidePanel>
    </Slide>
  );
}
