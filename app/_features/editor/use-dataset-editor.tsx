import { type ComponentType, type ReactNode, useState } from 'react';
import type { CommandDispatcher } from '#lib/client/host-commands.ts';
import type { Dataset } from '#lib/perceptron/setup.ts';
import { getSceneView } from '#lib/scenes/controls.ts';
import { DEFAULT_SCENE } from '#lib/scenes/registry.ts';
import type { Rejection } from '#lib/rejection.ts';
import { selectJoinAddress } from '#lib/room/core/join-address.ts';
import type { ProjectorSlices } from '#lib/room/core/slices.ts';
import { useRequest } from '#app/_ui/use-request.ts';
import { Dialog } from '#app/_ui/dialog.tsx';
import { FormError } from '#app/_ui/form-fields.tsx';
import type { DatasetEditorProps } from './dataset-editor.tsx';

export interface EditorHostProps {
  host: CommandDispatcher;
  slices: ProjectorSlices;
  /** Called after the run has started on the new dataset. */
  onApplied?: () => void;
}

/** Lazy-loads the editor on the first call of `openEditor`. `editor` is its dialog, or null while it is closed. */
export function useDatasetEditor({ host, slices, onApplied }: EditorHostProps): {
  editor: ReactNode;
  openEditor: (file?: File) => void;
} {
  const [editorState, setEditorState] = useState<{
    Editor: ComponentType<DatasetEditorProps>;
    file?: File;
  } | null>(null);

  const { error, trackRequest, resetRequest } = useRequest();

  async function startRun(dataset: Dataset): Promise<Rejection | null> {
    const rejection = await host.tryDispatch({ type: 'load-custom-dataset', dataset });
    if (rejection) return rejection;
    if (!getSceneView(slices.sceneState).showsRoomDataset)
      host.dispatch({ type: 'update-scene', change: { scene: DEFAULT_SCENE } });
    onApplied?.();
    return null;
  }

  return {
    openEditor: (file) =>
      trackRequest(import('./dataset-editor.tsx'), ({ DatasetEditor }) =>
        setEditorState({ Editor: DatasetEditor, file }),
      ),
    editor: error ? (
      <Dialog title="Edit the data" onClose={resetRequest}>
        <FormError message={error} />
      </Dialog>
    ) : (
      editorState && (
        <editorState.Editor
          setup={slices.setup}
          file={editorState.file}
          origin={selectJoinAddress(slices.addresses, slices.settings.address)?.url ?? location.origin}
          onApply={startRun}
          onClose={() => setEditorState(null)}
        />
      )
    ),
  };
}
