// The run controls. The stage lays them out in a bar, the console in a grid, and the guide above each figure.
import { Dices } from 'lucide-react';
import type { ReactNode } from 'react';
import { type HostCommandInput, togglePlay } from '#lib/client/host-commands.ts';
import { DATASET_NAMES } from '#lib/perceptron/dataset-names.ts';
import { getActiveDemo, getSceneBounds, getSceneView } from '#lib/scenes/controls.ts';
import { SCENE_NAMES, SCENES } from '#lib/scenes/registry.ts';
import type { SceneState } from '#lib/scenes/scene-state.ts';
import { isPending } from '#lib/questions/question.ts';
import { SPEEDS } from '#lib/perceptron/run/play-speed.ts';
import { EditDataButton } from '../editor/edit-data-button.tsx';
import { Button } from '#app/_ui/button.tsx';
import { OptionSelect } from '#app/_ui/select-field.tsx';
import type { RunControlProps } from './host-props.ts';
import { useOptimisticState, useRoomSetting, useSceneState } from './optimistic-state.ts';

const RUN_ACTION_LABELS = {
  reset: 'Reset',
  back: 'Back',
  step: 'Step',
  epoch: 'Epoch',
  finish: 'Finish',
  play: 'Play',
};
type RunAction = keyof typeof RUN_ACTION_LABELS;
const RUN_ACTIONS = Object.keys(RUN_ACTION_LABELS) as RunAction[];

/** The props of a button or a menu item. */
interface ActionProps {
  children: string;
  disabled: boolean;
  'data-discards-run': boolean;
  onClick: () => void;
}

export function getRunActionProps({ host, slices }: RunControlProps, action: RunAction): ActionProps {
  const { isAtStart, isAtEnd } = getSceneBounds(slices);
  const isLocked = isPending(slices.question) || !getSceneView(slices.sceneState).controlTarget;
  const isAtBound = action === 'back' ? isAtStart : action !== 'reset' && isAtEnd;
  return {
    children: action === 'play' && slices.controls.playing ? 'Pause' : RUN_ACTION_LABELS[action],
    disabled: isLocked || isAtBound,
    'data-discards-run': action === 'reset',
    onClick: () => host.dispatch(action === 'play' ? togglePlay(slices) : { type: action }),
  };
}

export function RunButtons({
  actions = RUN_ACTIONS,
  ...props
}: RunControlProps & { actions?: RunAction[] }): ReactNode {
  return actions.map((action) => (
    <Button key={action} className={action === 'play' ? 'min-w-[4.3em]' : ''} {...getRunActionProps(props, action)} />
  ));
}

export function SpeedSelect({
  id,
  className,
  ...props
}: RunControlProps & { id?: string; className?: string }): ReactNode {
  return (
    <OptionSelect
      id={id}
      aria-label="Speed"
      title="Steps per second"
      className={className}
      options={SPEEDS.map((option) => [option, `${option}/s`])}
      {...useRoomSetting(props, 'speed')}
    />
  );
}

/** False for a demo that has data of its own. */
export function isDatasetShown(sceneState: SceneState): boolean {
  return !getActiveDemo(sceneState) || getSceneView(sceneState).showsRoomDataset;
}

/** Lists New sample for a dataset that has a seed, and New start for a demo that has one. */
export function listReseedActionProps({
  host,
  slices: { setup, sceneState, question },
}: RunControlProps): ActionProps[] {
  const buildProps = (label: string, command: HostCommandInput): ActionProps => ({
    children: label,
    disabled: isPending(question),
    'data-discards-run': true,
    onClick: () => host.dispatch(command),
  });
  const hasSample = isDatasetShown(sceneState) && setup.dataset.seed !== undefined;
  return [
    ...(hasSample ? [buildProps('New sample', { type: 'resample' })] : []),
    ...(getActiveDemo(sceneState)?.seedField ? [buildProps('New start', { type: 'reseed-scene' })] : []),
  ];
}

export function DatasetSelect({ host, slices }: RunControlProps): ReactNode {
  const { dataset } = slices.setup;
  const { customDatasetName } = slices.controls;
  const [selection, selectDataset] = useOptimisticState(host, { name: dataset.name }, ({ name }) => () => {
    const builtInName = DATASET_NAMES.find((candidate) => candidate === name);
    if (builtInName) return { type: 'select-dataset', name: builtInName };
    return name === customDatasetName ? { type: 'select-custom-dataset' } : null;
  });
  if (!isDatasetShown(slices.sceneState)) return null;
  // `dataset.name` may be unlisted: a plan can supply its own dataset, and a question can conceal the name.
  const datasetNames = [...new Set([...DATASET_NAMES, customDatasetName ?? dataset.name, dataset.name])];
  return (
    <OptionSelect
      aria-label="Dataset"
      data-discards-run={slices.run.t > 0}
      disabled={isPending(slices.question)}
      value={selection.name}
      options={datasetNames.map((name) => [name, name])}
      onChange={(name) => selectDataset({ name })}
      className="truncate"
    />
  );
}

export function DataControls({ host, slices }: RunControlProps): ReactNode {
  return (
    <>
      <DatasetSelect host={host} slices={slices} />
      {listReseedActionProps({ host, slices }).map(({ children: label, ...actionProps }) => (
        <Button key={label} {...actionProps}>
          <Dices className="size-[1.1em]" />
          {label}
        </Button>
      ))}
      {isDatasetShown(slices.sceneState) && <EditDataButton host={host} slices={slices} />}
    </>
  );
}

export function SceneSelect(props: RunControlProps & { className?: string }): ReactNode {
  const [sceneState, changeScene] = useSceneState(props);
  return (
    <OptionSelect
      aria-label="Scene"
      value={sceneState.scene}
      options={SCENE_NAMES.map((name) => [name, SCENES[name].title])}
      onChange={(scene) => changeScene({ scene })}
      className={props.className}
    />
  );
}
