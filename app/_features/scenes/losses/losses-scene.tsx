import type { ReactNode } from 'react';
import type { SceneProps } from '../scene-props.ts';
import { ViewSwitcher } from '../view-switcher.tsx';
import { LearnersView } from './learners-view.tsx';
import { LossCurvesView } from './loss-curves-view.tsx';

const VIEW_NAMES = ['The losses', 'The learners'];

export function LossesScene({ setup, sceneState, onChange }: SceneProps): ReactNode {
  const { showsLossCurves, lossCurveIndex, lossesRound } = sceneState;
  return (
    <ViewSwitcher sceneState={sceneState} onChange={onChange} viewNames={VIEW_NAMES}>
      {showsLossCurves ? (
        <LossCurvesView curveIndex={lossCurveIndex} />
      ) : (
        <LearnersView roomSetup={setup} round={lossesRound} />
      )}
    </ViewSwitcher>
  );
}
