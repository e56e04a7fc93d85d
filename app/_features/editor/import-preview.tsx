import { type ReactNode, useMemo, useState } from 'react';
import { formatColumnName, omitEmptyColumns } from '#lib/formats/datasets/column.ts';
import { type ExtractedDataset, importDataset, type ImportResult } from '#lib/formats/datasets/dataset-extraction.ts';
import { formatSkippedRows } from '#lib/formats/datasets/skipped-rows.ts';
import type { ImportOptions } from '#lib/formats/datasets/import-options.ts';
import type { NonEmptyTables } from '#lib/formats/datasets/table-file.ts';
import { formatCount } from '#lib/notation/notation.ts';
import type { Dataset, TrainingOptions } from '#lib/perceptron/setup.ts';
import { computeBoundingBox, convertToPosition } from '#lib/plot/geometry.ts';
import { isRejection } from '#lib/rejection.ts';
import { Button } from '#app/_ui/button.tsx';
import { FormError } from '#app/_ui/form-fields.tsx';
import { SelectField, type SelectOption } from '#app/_ui/select-field.tsx';
import { DatasetPlot } from './dataset-plot.tsx';
import { RunForecast } from './run-forecast.tsx';

interface ImportPreviewProps {
  name: string;
  tables: NonEmptyTables;
  options: TrainingOptions;
  cancelButton: ReactNode;
  onEdit: (dataset: Dataset) => void;
  onApply: (dataset: Dataset) => void;
}

/** Like `ImportOptions`, but each feature column can be selected without the other. */
type ImportSelection = Omit<ImportOptions, 'features'> & { x1?: number; x2?: number };

/**
 * Previews the dataset in `tables`, with a select for each import option. Options that cannot be inferred start empty.
 */
export function ImportPreview({ name, tables, options, cancelButton, onEdit, onApply }: ImportPreviewProps): ReactNode {
  const [sheetIndex, setSheetIndex] = useState(tables.length === 1 ? 0 : undefined);
  const [selection, setSelection] = useState<ImportSelection>({});
  const table = tables[sheetIndex ?? -1];
  const { importOptions = {}, outcome } = useMemo((): Partial<ImportResult> => {
    const { x1, x2, ...otherOptions } = selection;
    const features = x1 === undefined || x2 === undefined ? undefined : ([x1, x2] as const);
    return table ? importDataset(table, { ...otherOptions, features }, name) : {};
  }, [table, selection, name]);

  const [x1 = selection.x1, x2 = selection.x2] = importOptions.features ?? [];
  const { label, positive, negative } = importOptions;
  const extraction = outcome && 'dataset' in outcome ? outcome : null;
  const pendingChoice = outcome && 'unresolvedOption' in outcome ? outcome : null;
  const columns = omitEmptyColumns(table?.columns ?? []);
  const numericColumnOptions = columns
    .filter(({ dataType, index }) => dataType === 'numeric' && index !== label)
    .map((column): SelectOption<number> => [column.index, formatColumnName(column)]);
  const classOptions = Array.from(
    table?.columns[label ?? -1]?.classes ?? [],
    ([key, { text, count }]): SelectOption<string> => [key, `${text} (${formatCount(count, 'row')})`],
  );
  const updateSelection = (change: ImportSelection): void => setSelection({ ...selection, label, x1, x2, ...change });

  return (
    <>
      <div className="grid grid-cols-1 gap-4 md:grid-cols-[1fr_23rem]">
        <div className="grid h-64 md:h-[min(24rem,48dvh)]">
          {extraction ? (
            <PreviewPlot dataset={extraction.dataset} />
          ) : (
            <p
              role="status"
              className="flex items-center justify-center rounded-2xl border border-dashed border-subtle p-6 text-center text-lg text-balance"
            >
              {isRejection(outcome)
                ? 'Nothing to plot yet.'
                : `${pendingChoice?.message ?? 'More than one sheet has data.'} Please choose.`}
            </p>
          )}
        </div>
        <div className="grid grid-cols-2 content-start gap-2">
          {tables[0].sheet !== undefined && (
            <div className="col-span-2">
              <SelectField
                label="Sheet"
                value={sheetIndex}
                options={tables.map((sheetTable, index) => [index, sheetTable.sheet ?? ''])}
                onChange={(index) => {
                  setSheetIndex(index);
                  setSelection({});
                }}
              />
            </div>
          )}
          <SelectField
            label="x₁ column"
            value={x1}
            options={numericColumnOptions}
            onChange={(index) => updateSelection({ x1: index, x2: index === x2 ? x1 : x2 })}
          />
          <SelectField
            label="x₂ column"
            value={x2}
            options={numericColumnOptions}
            onChange={(index) => updateSelection({ x2: index, x1: index === x1 ? x2 : x1 })}
          />
          <div className="col-span-2">
            <SelectField
              label="Label column"
              value={label}
              options={columns
                .filter((column) => column.classes)
                .map((column) => [column.index, formatColumnName(column)])}
              onChange={(index) =>
                setSelection({
                  label: index,
                  x1: x1 === index ? undefined : x1,
                  x2: x2 === index ? undefined : x2,
                })
              }
            />
          </div>
          <SelectField
            label="Class +1"
            value={positive}
            options={classOptions}
            onChange={(key) => updateSelection({ positive: key, negative: key === negative ? positive : negative })}
          />
          <SelectField
            label="Class −1"
            value={negative}
            options={classOptions}
            onChange={(key) => updateSelection({ negative: key, positive: key === positive ? negative : positive })}
          />
          {(selection.decimal !== undefined || pendingChoice?.unresolvedOption === 'decimal') && (
            <SelectField
              label="Decimal mark"
              value={selection.decimal}
              options={[
                ['point', 'Point: 1.5'],
                ['comma', 'Comma: 1,5'],
              ]}
              onChange={(decimal) => updateSelection({ decimal })}
            />
          )}
          {extraction && <SkippedRowList extraction={extraction} />}
        </div>
      </div>
      {isRejection(outcome) && <FormError message={outcome.message} />}
      {extraction && <RunForecast dataset={extraction.dataset} options={options} />}
      <div className="flex flex-wrap gap-2">
        {cancelButton}
        <Button className="ml-auto" disabled={!extraction} onClick={() => extraction && onEdit(extraction.dataset)}>
          Edit it first
        </Button>
        <Button variant="primary" disabled={!extraction} onClick={() => extraction && onApply(extraction.dataset)}>
          Use this data
        </Button>
      </div>
    </>
  );
}

function PreviewPlot({ dataset }: { dataset: Dataset }): ReactNode {
  return (
    <DatasetPlot
      dataset={dataset}
      box={useMemo(() => computeBoundingBox(dataset.points.map(convertToPosition)), [dataset])}
    />
  );
}

function SkippedRowList({ extraction: { skippedRows, notes } }: { extraction: ExtractedDataset }): ReactNode {
  return (
    <ul
      aria-label="Skipped rows"
      // eslint-disable-next-line jsx-a11y-x/no-noninteractive-tabindex -- it must be scrollable by keyboard
      tabIndex={0}
      className="col-span-2 max-h-32 overflow-y-auto wrap-anywhere text-muted empty:hidden"
    >
      {[...notes, ...skippedRows.map(formatSkippedRows)].map((message) => (
        <li key={message}>{message}</li>
      ))}
    </ul>
  );
}
