import { type ReactNode, useEffect, useState } from 'react';
import type { NonEmptyTables } from '#lib/formats/datasets/table-file.ts';
import type { Dataset, TrainingOptions } from '#lib/perceptron/setup.ts';
import { isRejection, type Rejection, createRejection } from '#lib/rejection.ts';
import { DEFAULT_CUSTOM_NAME } from '#lib/perceptron/dataset-names.ts';
import { Button } from '#app/_ui/button.tsx';
import { FormError, TextArea } from '#app/_ui/form-fields.tsx';
import { ImportPreview } from './import-preview.tsx';

/** A file, or pasted text. */
export type ImportSource = File | string;

interface ImportPanelProps {
  source: ImportSource;
  options: TrainingOptions;
  onSourceChange: (source: ImportSource | null) => void;
  onEdit: (dataset: Dataset) => void;
  onApply: (dataset: Dataset) => void;
}

type ParsedSource = { source: ImportSource; name: string; tables: NonEmptyTables | Rejection };

async function parseSource(source: ImportSource): Promise<ParsedSource> {
  const { deriveDatasetName, MAX_FILE_BYTES, parseTableFile, parseTableText } =
    await import('#lib/formats/datasets/table-file.ts');
  if (typeof source === 'string') return { source, name: DEFAULT_CUSTOM_NAME, tables: parseTableText(source) };
  const bytes = new Uint8Array(await source.slice(0, MAX_FILE_BYTES + 1).arrayBuffer());
  return { source, name: deriveDatasetName(source.name), tables: await parseTableFile(bytes) };
}

const UNREADABLE_FILE_REJECTION = createRejection('bad-file', 'That could not be opened. Try again.');

export function ImportPanel({ source, onSourceChange, ...previewProps }: ImportPanelProps): ReactNode {
  const [latestResult, setLatestResult] = useState<ParsedSource | null>(null);
  useEffect(() => {
    let isCurrent = true;
    void parseSource(source)
      .catch((): ParsedSource => ({ source, name: '', tables: UNREADABLE_FILE_REJECTION }))
      .then((result) => isCurrent && setLatestResult(result));
    return () => {
      isCurrent = false;
    };
  }, [source]);

  // Part of the preview's key, so the import options survive a typed correction and are reset by a paste.
  const [pasteCount, setPasteCount] = useState(0);
  const isPasted = typeof source === 'string';
  // While the user types, the previous preview remains until the new text has been parsed.
  const hasPreviousText = isPasted && typeof latestResult?.source === 'string' && latestResult.source !== '';
  const tables = source !== '' && (hasPreviousText || latestResult?.source === source) && latestResult.tables;
  const cancelButton = <Button onClick={() => onSourceChange(null)}>Cancel</Button>;
  return (
    <>
      {isPasted ? (
        <TextArea
          ref={focusElement}
          aria-label="Cells"
          placeholder={'Paste or type one point per line:\n1, 0, +1\n0, 1, −1'}
          rows={source === '' ? 8 : 3}
          wrap="off"
          value={source}
          onChange={({ target, nativeEvent }) => {
            if (!isKeystroke(nativeEvent)) setPasteCount((count) => count + 1);
            onSourceChange(target.value);
          }}
        />
      ) : (
        <p className="font-semibold wrap-anywhere">{tables ? source.name : `Reading ${source.name}…`}</p>
      )}
      {tables && !isRejection(tables) ? (
        <ImportPreview
          key={`${pasteCount} ${tables[0].columns.length}`}
          name={latestResult.name}
          tables={tables}
          cancelButton={cancelButton}
          {...previewProps}
        />
      ) : (
        <>
          <FormError message={tables ? tables.message : null} />
          <div>{cancelButton}</div>
        </>
      )}
    </>
  );
}

/** Returns true if the input `event` comes from a single keystroke, and not from a paste, a drop or an undo. */
function isKeystroke(event: Event): boolean {
  if (!(event instanceof InputEvent)) return false;
  const { inputType, data } = event;
  return inputType === 'insertText'
    ? (data?.length ?? 0) <= 1
    : /^(delete|insert(LineBreak|CompositionText))/.test(inputType);
}

function focusElement(element: HTMLElement | null): void {
  element?.focus();
}
