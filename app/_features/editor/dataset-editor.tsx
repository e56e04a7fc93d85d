import { type DragEvent, type ReactNode, useEffect, useState } from 'react';
import { MAX_LABEL_LENGTH } from '#lib/perceptron/limits.ts';
import { formatCount, formatGroupedInteger } from '#lib/notation/notation.ts';
import { type Dataset, type Setup, createSetup } from '#lib/perceptron/setup.ts';
import type { Rejection } from '#lib/rejection.ts';
import { Button } from '#app/_ui/button.tsx';
import { Dialog } from '#app/_ui/dialog.tsx';
import { FormError, TextField } from '#app/_ui/form-fields.tsx';
import { FileButton } from '#app/_ui/file-button.tsx';
import { useRequest } from '#app/_ui/use-request.ts';
import { useEventListener } from '#app/_browser/use-event-listener.ts';
import { EditablePlot } from './editable-plot.tsx';
import { RunForecast } from './run-forecast.tsx';
import { ExportActions } from './export-actions.tsx';
import { ImportPanel, type ImportSource } from './import-panel.tsx';
import { PointTable } from './point-table.tsx';
import { DatasetToolbar } from './dataset-toolbar.tsx';
import { getHistoryAction } from './shortcuts.ts';
import { useDatasetDraft, applyDefaultName } from './use-dataset-draft.ts';

export interface DatasetEditorProps {
  setup: Setup;
  /** A file to import as soon as the editor opens. */
  file?: File;
  /** The origin of the share link. */
  origin: string;
  onApply: (dataset: Dataset) => Promise<Rejection | null>;
  onClose: () => void;
}

/** Edits a draft of the dataset. The run is unchanged until "Use this data" calls `onApply`. */
export function DatasetEditor({
  setup: { dataset: baseDataset, options },
  file,
  origin,
  onApply,
  onClose,
}: DatasetEditorProps): ReactNode {
  const draft = useDatasetDraft(baseDataset);
  const [importSource, setImportSource] = useState<ImportSource | null>(file ?? null);
  const { error, trackRequest, resetRequest } = useRequest();
  const [plotKey, setPlotKey] = useState(0);
  const [importCount, setImportCount] = useState(0);
  const { dataset, points, recoveredDraft } = draft;
  const namedDataset = applyDefaultName(dataset);

  /** Starts an import. Incrementing `importCount` discards the options of the previous import. */
  function startImport(newSource: ImportSource): void {
    setImportSource(newSource);
    setImportCount(importCount + 1);
    resetRequest();
  }

  function replaceDataset(newDataset: Dataset): void {
    draft.changeDataset(newDataset);
    setImportSource(null);
    setPlotKey(plotKey + 1);
  }

  function applyDataset(newDataset: Dataset): void {
    trackRequest(onApply(newDataset), () => {
      if (importSource === null) draft.markApplied();
      onClose();
    });
  }

  function handleDrop(event: DragEvent): void {
    event.preventDefault();
    const droppedFile = event.dataTransfer.files[0];
    if (droppedFile) startImport(droppedFile);
  }

  // Both listen on `window`, because focus leaves the dialog when the focused button is unmounted.
  useEventListener('paste', (event) => {
    const text = event.clipboardData?.getData('text/plain') ?? '';
    const isTabularText = /\S[\t\r\n]+\S/.test(text) && !(event.target instanceof HTMLTextAreaElement);
    if (!isTabularText) return;
    event.preventDefault();
    startImport(text);
  });

  useEventListener('keydown', (event) => {
    const action = getHistoryAction(event);
    // A text field outside the list of points keeps the browser's native undo.
    const isTextField = event.target instanceof HTMLInputElement && !event.target.closest('li');
    if (!action || importSource !== null || isTextField) return;
    event.preventDefault();
    draft[action]?.();
  });

  useEffect(() => {
    if (document.activeElement === document.body)
      document.querySelector<HTMLElement>('dialog[open] [role=application]')?.focus({ preventScroll: true });
  }, [dataset, importSource]);

  return (
    <Dialog
      title={importSource === null ? 'Edit the data' : 'Import'}
      isWide
      onClose={onClose}
      onDrop={handleDrop}
      onDragOver={(event) => event.preventDefault()}
    >
      {importSource === null ? (
        <>
          {recoveredDraft && (
            <div className="flex flex-wrap items-center gap-2 rounded-lg bg-accent-soft px-3 py-1">
              <p className="mr-auto wrap-anywhere">
                You have an unused draft: “{recoveredDraft.name}”, with{' '}
                {formatCount(recoveredDraft.points.length, 'point', formatGroupedInteger)}.
              </p>
              <Button
                onClick={() => {
                  replaceDataset(recoveredDraft);
                  draft.dismissRecoveredDraft();
                }}
              >
                Restore it
              </Button>
              <Button variant="ghost" onClick={draft.dismissRecoveredDraft}>
                Discard it
              </Button>
            </div>
          )}
          <div className="flex flex-wrap items-end gap-2">
            <FileButton accept="" onFileSelect={startImport}>
              Import a file
            </FileButton>
            <Button onClick={() => startImport('')}>Paste cells</Button>
            <div className="flex min-w-40 flex-1">
              <TextField
                label="Name"
                value={dataset.name}
                maxLength={MAX_LABEL_LENGTH}
                onChange={({ target }) => draft.changeDataset({ ...dataset, name: target.value }, undefined, 'name')}
              />
            </div>
            <DatasetToolbar draft={draft} onReplace={replaceDataset} />
          </div>
          <div className="grid grid-cols-1 gap-4 md:grid-cols-[1fr_23rem]">
            <EditablePlot key={plotKey} draft={draft} />
            <PointTable draft={draft} />
          </div>
          <RunForecast dataset={dataset} options={options} />
          <div className="flex flex-wrap items-center gap-2">
            {points.length > 0 && <ExportActions setup={createSetup(namedDataset, options)} origin={origin} />}
            <Button
              variant="primary"
              className="ml-auto"
              disabled={points.length === 0}
              onClick={() => applyDataset(namedDataset)}
            >
              Use this data
            </Button>
          </div>
        </>
      ) : (
        <ImportPanel
          key={importCount}
          source={importSource}
          options={options}
          onSourceChange={setImportSource}
          onEdit={replaceDataset}
          onApply={applyDataset}
        />
      )}
      <FormError message={error} />
    </Dialog>
  );
}
