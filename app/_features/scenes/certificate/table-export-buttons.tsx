import { Download } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { TABLE_FORMATS, type TableFormat, writeRunTable } from '#lib/formats/run-table.ts';
import type { UpdateHistory } from '#lib/perceptron/update-history.ts';
import { traceSteps } from '#lib/perceptron/trace.ts';
import { downloadTextFile } from '#app/_browser/download.ts';
import { Button } from '#app/_ui/button.tsx';

const EXPORT_FORMATS: TableFormat[] = ['csv', 'markdown', 'latex'];

export function TableExportButtons({
  updateHistory: { problem },
  t,
}: {
  updateHistory: UpdateHistory;
  t: number;
}): ReactNode {
  const [isExporting, setIsExporting] = useState(false);

  function exportTable(format: TableFormat): void {
    const { extension, mediaType } = TABLE_FORMATS[format];
    const fileName = `perceptron-${problem.setup.dataset.name.toLowerCase().replace(/[^\p{L}\d]+/gu, '-')}.${extension}`;
    setIsExporting(true);
    void downloadTextFile(
      fileName,
      mediaType,
      writeRunTable(format, {
        setup: problem.setup,
        rows: traceSteps(problem, problem.initialWeights, 0, t),
        firstPointNumber: 1,
      }),
    ).finally(() => setIsExporting(false));
  }

  return (
    <div role="group" aria-label="Export the table" className="flex">
      {EXPORT_FORMATS.map((format) => (
        <Button
          key={format}
          variant="ghost"
          className="min-h-9! px-2!"
          disabled={isExporting || t === 0}
          onClick={() => exportTable(format)}
        >
          <Download className="size-[1.1em]" />
          {TABLE_FORMATS[format].name}
        </Button>
      ))}
    </div>
  );
}
