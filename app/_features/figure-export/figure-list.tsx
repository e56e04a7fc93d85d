import type { ReactNode } from 'react';
import { downloadBlob } from '#app/_browser/download.ts';
import { Button } from '#app/_ui/button.tsx';
import { FormError } from '#app/_ui/form-fields.tsx';
import { useRequest } from '#app/_ui/use-request.ts';
import { captureFigures } from './capture-figures.ts';
import type { Drawing } from './drawing.ts';
import { buildFontFaceRules } from './embed-fonts.ts';
import { buildFileName } from './file-name.ts';
import { paintDrawing } from './paint-drawing.ts';
import { writeSvg } from './write-svg.ts';

const PNG_SIZE_PX = 2400;
const PREVIEW_SIZE_PX = 800;

const FILE_WRITERS = {
  async SVG(drawing: Drawing): Promise<Blob> {
    return new Blob([writeSvg(drawing, await buildFontFaceRules(drawing))], { type: 'image/svg+xml' });
  },
  PNG(drawing: Drawing): Promise<Blob> {
    const canvas = document.createElement('canvas');
    paintDrawing(canvas, drawing, PNG_SIZE_PX);
    return new Promise((resolve, reject) =>
      canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error('toBlob returned null.')))),
    );
  },
};

interface FigureChoice {
  label: string;
  nameParts: string[];
  drawing: Drawing;
}

/** Captures the figures in `container` now, and returns the list that saves them. `nameParts` begin each file name. */
export function renderFigureList(container: Element, nameParts: string[]): ReactNode {
  const { figures, wholeView } = captureFigures(container);
  const choices = figures.map((drawing, index): FigureChoice => {
    const label = `Figure ${index + 1}`;
    return figures.length === 1
      ? { label: 'Figure', nameParts, drawing }
      : { label, nameParts: [...nameParts, label], drawing };
  });
  choices.push({ label: 'Whole view', nameParts: [...nameParts, 'whole view'], drawing: wholeView });
  return (
    <ul className="grid grid-cols-[repeat(auto-fit,minmax(14rem,1fr))] gap-4">
      {choices.map((choice) => (
        <FigureCard key={choice.label} {...choice} />
      ))}
    </ul>
  );
}

function FigureCard({ label, nameParts, drawing }: FigureChoice): ReactNode {
  const { error, trackRequest } = useRequest('This browser could not create the file.');
  return (
    <li className="flex min-w-0 flex-col gap-2 text-base">
      <div role="img" aria-label={drawing.description || label}>
        <canvas
          ref={(canvas) => {
            if (canvas) paintDrawing(canvas, drawing, PREVIEW_SIZE_PX);
          }}
          className="h-52 w-full rounded-xl border border-divider bg-white object-contain"
        />
      </div>
      <div className="flex items-center gap-2">
        <h3 className="mr-auto font-semibold">{label}</h3>
        {Object.entries(FILE_WRITERS).map(([format, writeFile]) => (
          <Button
            key={format}
            aria-label={`Save ${label.toLowerCase()} as ${format}`}
            onClick={() =>
              trackRequest(writeFile(drawing), (blob) =>
                downloadBlob(buildFileName(nameParts, format.toLowerCase()), blob),
              )
            }
          >
            {format}
          </Button>
        ))}
      </div>
      <FormError message={error} />
    </li>
  );
}
