import { type ReactNode, useState } from 'react';
import { useStore } from 'zustand';
import { ACTION_INTENTS } from '#lib/client/host-commands.ts';
import { Button } from '#app/_ui/button.tsx';
import { FileDropHandler } from '../editor/file-drop-handler.tsx';
import { useDatasetEditor } from '../editor/use-dataset-editor.tsx';
import { useFigureExport } from '../figure-export/use-figure-export.tsx';
import { listFigureNameParts } from '../host/figure-name.ts';
import { SceneNavigationContext } from '../scenes/glossary/glossary-term.tsx';
import type { HostProps } from '../host/host-props.ts';
import { HostToasts } from '../host/host-toasts.tsx';
import { useHostShortcuts } from '../host/use-host-shortcuts.tsx';
import { useSceneState } from '../host/optimistic-state.ts';
import { DismissResultButton, RoundButton, ScoreAnywayButton } from '../host/vote-controls.tsx';
import { Overlay } from '../projector/overlay.tsx';
import { buildJoinInfo } from '../projector/join-info.ts';
import { Projector } from '../projector/projector.tsx';
import { ControlBar } from './control-bar.tsx';
import type { StageDialog } from './more-menu.tsx';
import { OptionsDialog } from './options-dialog.tsx';
import { ConnectivityTestDialog, PairingDialog } from './phone-dialogs.tsx';
import { PlanProgressButton } from './plan-progress-button.tsx';
import { ScenePicker } from './scene-picker.tsx';
import { useControlVisibility } from './use-control-visibility.ts';

export function Stage(props: HostProps): ReactNode {
  const { host, slices } = props;
  const [dialog, setDialog] = useState<StageDialog | null>(null);
  const { areControlsHidden, hideControls } = useControlVisibility();
  const { shortcutDialog, showShortcuts } = useHostShortcuts(host, hideControls);
  const { exportDialog, openExportDialog } = useFigureExport();
  const { editor, openEditor } = useDatasetEditor(props);
  // The overlay is hidden while disconnected, because dismissing it requires the server.
  const isConnected = useStore(host.store, ({ connectionStatus }) => connectionStatus === 'connected');
  const [sceneState, changeScene] = useSceneState(props);
  const joinInfo = buildJoinInfo(host.code, slices);
  const dialogProps = { ...props, joinInfo, onClose: () => setDialog(null) };

  return (
    <SceneNavigationContext value={(scene) => changeScene({ scene })}>
      <Projector
        joinInfo={joinInfo}
        slices={{ ...slices, sceneState }}
        controls={{
          areHidden: areControlsHidden,
          onChange: changeScene,
          titleControl: <ScenePicker {...props} />,
          headerAction: <PlanProgressButton {...props} />,
          controlBar: (
            <ControlBar
              {...props}
              onOpenDialog={setDialog}
              onSaveFigure={() => openExportDialog(document.querySelector('main'), listFigureNameParts(slices))}
              onEditData={() => openEditor()}
              onShowShortcuts={showShortcuts}
            />
          ),
          voteAction: (
            <span className="inline-flex flex-wrap gap-2 text-base empty:hidden">
              <ScoreAnywayButton {...props} />
              <RoundButton {...props} />
              <DismissResultButton {...props} />
            </span>
          ),
          lobbyAction: (
            <div data-slide-control className="flex gap-2 text-base empty:hidden">
              {slices.tally.joinedCount === 0 && (
                <Button onClick={() => setDialog('address')}>Test with your phone</Button>
              )}
              {slices.planProgress.stopCount === 0 && (
                <Button onClick={() => setDialog('options')}>Choose a plan</Button>
              )}
            </div>
          ),
        }}
      />
      <Overlay
        overlay={isConnected ? slices.settings.overlay : 'none'}
        joinInfo={joinInfo}
        slices={slices}
        onDismiss={() => host.dispatch(ACTION_INTENTS['hide-overlay'])}
      />
      <HostToasts {...props} className="bottom-16 text-body" />

      {dialog === 'address' && <ConnectivityTestDialog {...dialogProps} />}
      {dialog === 'pair' && <PairingDialog {...dialogProps} />}
      {dialog === 'options' && <OptionsDialog {...dialogProps} />}
      {shortcutDialog}
      {editor}
      {exportDialog}
      <FileDropHandler {...props} />
    </SceneNavigationContext>
  );
}
