import { ChevronLeft, ChevronRight } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { buildPointFormula, formatActivationRule, formatGroupedInteger } from '#lib/notation/notation.ts';
import { getSide, SIDE_FORMULAS } from '#lib/notation/side-formulas.ts';
import { buildActivationFormula } from '#lib/notation/step-formulas.ts';
import { getPointAtStep } from '#lib/perceptron/problem.ts';
import type { WeightsText } from '#lib/perceptron/setup.ts';
import { evaluateWeights, getExploreGrid, resolveWeights } from '#lib/scenes/explore/exploration.ts';
import { useThrottledDraft } from '#app/_browser/use-throttled-draft.ts';
import { Button, InlineButton } from '#app/_ui/button.tsx';
import { Slide, SlideHeadline, SlidePanel } from '#app/_ui/slide.tsx';
import { FormulaText } from '#app/_features/math/formula-text.tsx';
import { FormulaView } from '#app/_features/math/formula-view.tsx';
import { SideConclusion } from '#app/_features/math/side-conclusion.tsx';
import { WeightsDisplay } from '#app/_features/math/weights-display.tsx';
import { ErrorRingIcon } from '#app/_features/plot/error-rings.tsx';
import type { SceneProps } from '../scene-props.ts';
import { ExplorePlot } from './explore-plot.tsx';
import { WeightControls } from './weight-controls.tsx';

export function ExploreScene({ setup, sceneState, onChange, onFollowHost }: SceneProps): ReactNode {
  const { dataset, options } = setup;
  const [draftWeights, setWeights, discardDraft] = useThrottledDraft((exploreWeights: WeightsText) =>
    onChange?.({ exploreWeights }),
  );
  const storedWeights = draftWeights ?? sceneState.exploreWeights;
  const weights = useMemo(() => resolveWeights(setup, storedWeights), [setup, storedWeights]);
  const evaluation = useMemo(() => evaluateWeights(setup, weights), [setup, weights]);
  const grid = getExploreGrid(dataset);

  const pointCount = dataset.points.length;
  const selectedIndex = sceneState.explorePointIndex % pointCount;
  const selectPoint = (index: number): void => onChange?.({ explorePointIndex: (index + pointCount) % pointCount });
  const point = getPointAtStep(dataset.points, selectedIndex);
  const a = evaluation.getActivation(selectedIndex);
  const mistakeCount = evaluation.misclassifiedIndexes.length;

  function followHost(): void {
    discardDraft();
    onFollowHost?.();
  }

  return (
    <Slide>
      <ExplorePlot
        setup={setup}
        weights={weights}
        evaluation={evaluation}
        selectedIndex={selectedIndex}
        isEditing={draftWeights !== null}
        controls={onChange && { onChangeWeights: setWeights, onSelectPoint: selectPoint }}
      />
      <SlidePanel className="@max-3xl:gap-1.5 @3xl:gap-4">
        <div className="@max-3xl:sr-only">
          <SlideHeadline>
            {SIDE_FORMULAS.weights} turns the line{options.bias && `, and ${SIDE_FORMULAS.bias} shifts it`}
          </SlideHeadline>
        </div>
        {onChange && <WeightControls weights={weights} grid={grid} hasBias={options.bias} onChange={setWeights} />}
        <WeightsDisplay runSnapshot={{ weights }} className={onChange ? 'sr-only' : 'text-lead font-semibold'} />
        <div className="flex flex-wrap items-baseline justify-between gap-x-3">
          <p role="status" className="font-semibold tabular-nums">
            {mistakeCount === 0 ? (
              'None misclassified'
            ) : (
              <>
                <ErrorRingIcon /> {formatGroupedInteger(mistakeCount)} of {formatGroupedInteger(pointCount)}{' '}
                misclassified
              </>
            )}
          </p>
          {onFollowHost ? (
            <InlineButton className="text-sm" onClick={followHost}>
              Follow the instructor
            </InlineButton>
          ) : (
            onChange && <p className="text-muted">Drag the tip of {SIDE_FORMULAS.weights}.</p>
          )}
        </div>

        <div
          role="group"
          aria-label="Selected point"
          className="flex flex-col gap-[0.2em] border-t border-divider pt-[0.4em] @3xl:gap-[0.4em] @3xl:pt-[0.7em]"
        >
          <div className="flex items-center gap-1">
            <FormulaView
              formula={(notation) => buildPointFormula(notation, point)}
              className="mr-auto @3xl:text-lead"
            />
            {onChange && (
              <span data-slide-control className="flex gap-1 text-sm">
                <Button
                  aria-label="Previous point"
                  className="px-[0.6em]!"
                  onClick={() => selectPoint(selectedIndex - 1)}
                >
                  <ChevronLeft className="size-[1.3em]" />
                </Button>
                <Button aria-label="Next point" className="px-[0.6em]!" onClick={() => selectPoint(selectedIndex + 1)}>
                  <ChevronRight className="size-[1.3em]" />
                </Button>
              </span>
            )}
          </div>
          <p className="text-muted">
            <FormulaText text={`Its activation is ${formatActivationRule(options)}`} />
          </p>
          <div data-arithmetic aria-live="polite" aria-atomic className="flex flex-col gap-[0.2em] @3xl:text-lead">
            {/* The result has its own line, so that the lines do not rewrap during a drag. */}
            <FormulaView
              formula={(notation) =>
                buildActivationFormula(notation, { point, before: weights, a, updated: false }, options)
              }
              className="@3xl:*:last:block @3xl:*:last:pl-[0.85em]"
            />
            <p>
              <SideConclusion side={getSide(a)} />:{' '}
              {evaluation.misclassifiedIndexes.includes(selectedIndex) ? 'a mistake' : 'correct'}
            </p>
          </div>
        </div>
      </SlidePanel>
    </Slide>
  );
}
