import { type ReactNode, useMemo } from 'react';
import { getProblem } from '#lib/perceptron/problem.ts';
import { evaluateConvergenceTheorem } from '#lib/perceptron/convergence-theorem.ts';
import { PROOF_STEPS } from '#lib/scenes/theorem/definition.ts';
import type { SceneProps } from '../scene-props.ts';
import { ViewSwitcher } from '../view-switcher.tsx';
import { GapExperiment } from './gap-experiment.tsx';
import { CurrentRunBound } from './current-run-bound.tsx';
import { InseparabilityWitness } from './inseparability-witness.tsx';
import { ProofSlide } from './proof-slide.tsx';
import { TheoremStatement } from './theorem-statement.tsx';

/** The name of each of `THEOREM_SCENE.views`. */
const VIEW_NAMES = ['The proof', 'This data', 'Narrow the gap'];

export function TheoremScene(props: SceneProps): ReactNode {
  const { setup, sceneState, onChange } = props;
  const theorem = useMemo(() => evaluateConvergenceTheorem(getProblem(setup)), [setup]);

  function renderView(): ReactNode {
    if (sceneState.showsGapDemo) return <GapExperiment {...props} />;
    const proofStep = PROOF_STEPS[sceneState.proofStepIndex] ?? 'statement';
    if (!sceneState.showsRunBound && proofStep !== 'statement') return <ProofSlide setup={setup} step={proofStep} />;
    if (!theorem.separable) return <InseparabilityWitness {...props} witnessIndices={theorem.witness} />;
    if (sceneState.showsRunBound) return <CurrentRunBound {...props} theorem={theorem} />;
    return <TheoremStatement setup={setup} theorem={theorem} />;
  }

  return (
    <ViewSwitcher sceneState={sceneState} onChange={onChange} viewNames={VIEW_NAMES}>
      {renderView()}
    </ViewSwitcher>
  );
}
