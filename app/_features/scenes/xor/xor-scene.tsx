import type { ReactNode } from 'react';
import { XOR_SCENE, XOR_VIEWS } from '#lib/scenes/xor/definition.ts';
import type { SceneProps } from '../scene-props.ts';
import { ViewSwitcher } from '../view-switcher.tsx';
import { NetworkSlide } from './network-slide.tsx';
import { PerceptronSlide } from './perceptron-slide.tsx';

const VIEW_NAMES = XOR_SCENE.views.map(({ subtitle }) => subtitle);

export function XorScene({ sceneState, onChange }: SceneProps): ReactNode {
  const { xorView, xorPerceptronStep, xorStep, networkSeed } = sceneState;
  return (
    <ViewSwitcher sceneState={sceneState} onChange={onChange} viewNames={VIEW_NAMES}>
      {xorView === XOR_VIEWS.perceptron ? (
        <PerceptronSlide position={xorPerceptronStep} />
      ) : (
        <NetworkSlide
          key={networkSeed}
          seed={networkSeed}
          step={xorStep}
          showsHiddenSpace={xorView === XOR_VIEWS.hiddenSpace}
        />
      )}
    </ViewSwitcher>
  );
}
