'use client';

import { type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { useStore } from 'zustand';
import { listRestoreCommands, watchFigureData } from '#lib/client/figure-data.ts';
import type { HostCommandInput } from '#lib/client/host-commands.ts';
import { createLocalRoom, type LocalRoom } from '#lib/client/local-room.ts';
import { getSceneView } from '#lib/scenes/controls.ts';
import { SCENES, type SceneName } from '#lib/scenes/registry.ts';
import { browserDevice } from '#app/_browser/device.ts';
import { generateRandomInt } from '#app/_browser/random.ts';
import { useRunSnapshot } from '../room/use-run-snapshot.ts';
import { RunAnnouncer } from '../room/run-announcer.tsx';
import { Button } from '#app/_ui/button.tsx';
import { DataControls, RunButtons, SceneSelect, SpeedSelect } from '../host/run-controls.tsx';
import { Dialog } from '#app/_ui/dialog.tsx';
import { FormError } from '#app/_ui/form-fields.tsx';
import { OptionsForm } from '../host/options-form.tsx';
import { FileDropHandler } from '../editor/file-drop-handler.tsx';
import { SaveFigureButton } from '../figure-export/save-figure-button.tsx';
import { listFigureNameParts } from '../host/figure-name.ts';
import { LazyScene } from '../scenes/lazy-scene.tsx';
import { createBrowserStore, type FigureStore } from './figure-store.ts';

interface FigureProps {
  scene: SceneName;
  /** Host commands that produce the figure's initial state. */
  initialCommands?: HostCommandInput[];
  /** Host commands that advance the figure for printing, if the reader has not changed it. */
  printCommands?: HostCommandInput[];
  /** The custom-data figure offers every scene and every option. */
  isCustom?: boolean;
  /** Persists the reader's data. Defaults to browser storage, keyed by `scene`. */
  store?: FigureStore;
}

export const STORAGE_FAILURE_MESSAGE =
  'This browser’s storage is blocked or full, so a reload would lose your data. To keep it, press Edit data and then Save as CSV.';

const TOOLBAR_CLASS_NAME =
  'flex min-w-0 flex-wrap gap-1 py-1 text-xs @3xl:py-2 @3xl:text-sm print:hidden max-sm:[&>button]:px-[0.55em]';

const NO_COMMANDS: HostCommandInput[] = [];

/** Figures are initialized one at a time, so that they do not block the main thread together. */
let initializationQueue = Promise.resolve();

function createFigureRoom(scene: SceneName, commands: HostCommandInput[]): LocalRoom {
  const localRoom = createLocalRoom(browserDevice.clock, generateRandomInt);
  for (const command of [{ type: 'update-scene', change: { scene } } as const, ...commands])
    localRoom.dispatch(command);
  return localRoom;
}

/** A scene with controls, backed by a local room that needs no server. */
export function Figure({
  scene,
  initialCommands = NO_COMMANDS,
  printCommands = NO_COMMANDS,
  isCustom = false,
  store,
}: FigureProps): ReactNode {
  const [readerRoom, setReaderRoom] = useState<LocalRoom | null>(null);
  const [printRoom, setPrintRoom] = useState<LocalRoom | null>(null);
  const [isStored, setStored] = useState(true);
  const dataStore = useMemo(() => store ?? createBrowserStore(scene), [store, scene]);

  useEffect(() => {
    const abortController = new AbortController();
    const { signal } = abortController;
    initializationQueue = initializationQueue.then(async () => {
      await new Promise((resolve) => setTimeout(resolve, 100));
      // The codec is loaded on demand. If that fails, the figure still starts, on its built-in data.
      const storedData = await dataStore.read().catch(() => null);
      if (signal.aborted) return;

      const commands = [...initialCommands, ...(storedData ? listRestoreCommands(storedData) : [])];
      const localRoom = createFigureRoom(scene, commands);
      const unsubscribe = watchFigureData(localRoom, storedData, (change) => {
        dataStore.write(change).then(setStored, () => setStored(false));
      });
      signal.addEventListener('abort', unsubscribe);
      const initialState = localRoom.store.getState();
      setReaderRoom(localRoom);

      // Printing uses a separate room, so that there is no animation to wait for and the reader's figure is unchanged.
      const renderPrintCopy = (): void => {
        if (printCommands.length === 0 || localRoom.store.getState() !== initialState) return;
        flushSync(() => setPrintRoom(createFigureRoom(scene, [...commands, ...printCommands])));
      };
      window.addEventListener('beforeprint', renderPrintCopy, { signal });
      window.addEventListener('afterprint', () => setPrintRoom(null), { signal });
    });
    return () => abortController.abort();
  }, [scene, initialCommands, printCommands, dataStore]);

  return (
    <div
      role="group"
      aria-label={isCustom ? 'Your figure' : SCENES[scene].title}
      className="@container mx-auto my-8 max-w-[76rem] break-inside-avoid px-3 print:my-4 print:w-[73rem] print:max-w-none print:px-0 print:[zoom:0.59]"
    >
      <FormError message={isStored ? null : STORAGE_FAILURE_MESSAGE} />
      {readerRoom ? (
        <InteractiveFigure
          key={printRoom ? 'print' : 'screen'}
          localRoom={printRoom ?? readerRoom}
          isCustom={isCustom}
        />
      ) : (
        <p className="flex h-[44rem] items-center justify-center rounded-2xl border border-dashed border-subtle text-muted @3xl:h-[43.5rem] @6xl:h-[39.5rem]">
          This figure is interactive, and appears once its script has loaded.
        </p>
      )}
    </div>
  );
}

function InteractiveFigure({ localRoom, isCustom }: { localRoom: LocalRoom; isCustom: boolean }): ReactNode {
  const slices = useStore(localRoom.store);
  const { setup, run, sceneState } = slices;
  const runSnapshot = useRunSnapshot(slices);
  const [isOptionsOpen, setOptionsOpen] = useState(false);
  const [initialSlices] = useState(slices);
  const sceneRef = useRef<HTMLDivElement>(null);
  const controlProps = { host: localRoom, slices };

  return (
    <div className="flex flex-wrap gap-x-1 border-y border-divider pb-3">
      {getSceneView(sceneState).controlTarget && (
        <div className={`${TOOLBAR_CLASS_NAME} sticky top-0 z-[2] w-full bg-page @3xl:static @3xl:w-auto`}>
          <RunButtons {...controlProps} />
        </div>
      )}
      <div className={TOOLBAR_CLASS_NAME}>
        {getSceneView(sceneState).controlTarget && <SpeedSelect {...controlProps} />}
        <DataControls {...controlProps} />
        {isCustom && (
          <>
            <SceneSelect {...controlProps} />
            <Button onClick={() => setOptionsOpen(true)}>Options</Button>
          </>
        )}
        <SaveFigureButton variant="ghost" containerRef={sceneRef} nameParts={listFigureNameParts(slices)} />
      </div>
      <div ref={sceneRef} className="w-full pt-1 @3xl:h-[39rem] @6xl:h-[35rem]">
        <LazyScene
          name={sceneState.scene}
          setup={setup}
          run={run}
          runSnapshot={runSnapshot}
          sceneState={sceneState}
          isQuestionPending={false}
          onChange={(change) => localRoom.dispatch({ type: 'update-scene', change })}
        />
      </div>
      {isCustom && (
        <FileDropHandler {...controlProps} onApplied={() => document.getElementById('own-data')?.scrollIntoView()} />
      )}
      {isOptionsOpen && (
        <Dialog title="Options" onClose={() => setOptionsOpen(false)}>
          <OptionsForm {...controlProps} onApplied={() => setOptionsOpen(false)} />
        </Dialog>
      )}
      {run !== initialSlices.run && <RunAnnouncer runSnapshot={runSnapshot} sceneState={sceneState} />}
    </div>
  );
}
