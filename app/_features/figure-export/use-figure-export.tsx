import { type ReactNode, useState } from 'react';
import { Dialog } from '#app/_ui/dialog.tsx';
import { FormError } from '#app/_ui/form-fields.tsx';
import { useRequest } from '#app/_ui/use-request.ts';

/**
 * `openExportDialog` loads the exporter, and offers the figures that `container` displays at that moment. `nameParts`
 * begin each file name. `exportDialog` is null while the dialog is closed.
 */
export function useFigureExport(): {
  exportDialog: ReactNode;
  openExportDialog: (container: Element | null, nameParts: string[]) => void;
} {
  const [figureList, setFigureList] = useState<ReactNode>(null);
  const { error, trackRequest, resetRequest } = useRequest();

  function closeDialog(): void {
    setFigureList(null);
    resetRequest();
  }

  return {
    openExportDialog: (container, nameParts) =>
      trackRequest(import('./figure-list.tsx'), ({ renderFigureList }) =>
        setFigureList(container && renderFigureList(container, nameParts)),
      ),
    exportDialog: (figureList ?? error) && (
      <Dialog title="Save a figure" onClose={closeDialog}>
        {figureList}
        <FormError message={error} />
      </Dialog>
    ),
  };
}
