import { type ReactNode, useState } from 'react';
import { writeDatasetCsv } from '#lib/formats/datasets/dataset-csv.ts';
import type { Setup } from '#lib/perceptron/setup.ts';
import { writeWorksheetHtml } from '#lib/formats/worksheets/html.ts';
import { buildBooklet } from '#lib/formats/worksheets/worksheet.ts';
import { downloadTextFile } from '#app/_browser/download.ts';
import { Button, ButtonLink } from '#app/_ui/button.tsx';
import { FormError, Input } from '#app/_ui/form-fields.tsx';
import { useRequest } from '#app/_ui/use-request.ts';

/** Buttons that export `setup` as a CSV file, a share link, a worksheet or an answer key. */
export function ExportActions({ setup, origin }: { setup: Setup; origin: string }): ReactNode {
  const [shareState, setShareState] = useState<{ points: unknown; name: string; link: string } | null>(null);

  const { error, trackRequest } = useRequest();

  async function createShareLink(): Promise<void> {
    const { encodeShareFragment } = await import('#lib/formats/share-link.ts');
    setShareState({ ...setup.dataset, link: `${origin}/learn${encodeShareFragment(setup)}` });
  }

  function printWorksheet(part: 'worksheet' | 'key'): void {
    const htmlBlob = new Blob([...writeWorksheetHtml(buildBooklet([setup], part))], {
      type: 'text/html;charset=utf-8',
    });
    const tab = window.open(URL.createObjectURL(htmlBlob));
    tab?.addEventListener('load', () => tab.print());
  }

  return (
    <>
      <Button
        onClick={() => void downloadTextFile(`${setup.dataset.name}.csv`, 'text/csv', writeDatasetCsv(setup.dataset))}
      >
        Save as CSV
      </Button>
      <Button onClick={() => trackRequest(createShareLink())}>Share a link</Button>
      <Button onClick={() => printWorksheet('worksheet')}>Print a worksheet</Button>
      <Button onClick={() => printWorksheet('key')}>Print the answer key</Button>
      <FormError message={error} />
      {shareState?.points === setup.dataset.points && shareState.name === setup.dataset.name && (
        <div className="order-last flex w-full gap-2">
          {/* The Clipboard API is unavailable over plain HTTP, so the link is selected for the user to copy. */}
          <Input
            key={shareState.link}
            ref={selectAllText}
            readOnly
            aria-label="Link to this setup"
            value={shareState.link}
          />
          <ButtonLink href={shareState.link} target="_blank">
            Open
          </ButtonLink>
        </div>
      )}
    </>
  );
}

function selectAllText(input: HTMLInputElement | null): void {
  input?.focus();
  input?.select();
}
