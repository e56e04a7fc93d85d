import { ImageDown } from 'lucide-react';
import type { ComponentProps, ReactNode, RefObject } from 'react';
import { Button } from '#app/_ui/button.tsx';
import { useFigureExport } from './use-figure-export.tsx';

interface SaveFigureButtonProps extends ComponentProps<typeof Button> {
  containerRef: RefObject<Element | null>;
  /** The beginning of each file name. */
  nameParts: string[];
}

export function SaveFigureButton({ containerRef, nameParts, ...buttonProps }: SaveFigureButtonProps): ReactNode {
  const { exportDialog, openExportDialog } = useFigureExport();
  return (
    <>
      <Button {...buttonProps} onClick={() => openExportDialog(containerRef.current, nameParts)}>
        <ImageDown className="size-[1.1em]" />
        Save a figure
      </Button>
      {exportDialog}
    </>
  );
}
