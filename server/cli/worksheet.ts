import { computeMaxEpochs } from '#lib/perceptron/limits.ts';
import type { Setup } from '#lib/perceptron/setup.ts';
import { writeWorksheetHtml } from '#lib/formats/worksheets/html.ts';
import { writeWorksheetLatex } from '#lib/formats/worksheets/latex.ts';
import { buildBooklet } from '#lib/formats/worksheets/worksheet.ts';
import { generateVariants } from '#lib/formats/worksheets/variants.ts';
import { parseTrainingOptions, readSetup, rejectFileFlags } from './setup-input.ts';
import type { SetupFlags } from './setup-flags.ts';
import { exitWithError, unwrapOrExit, printOutput } from './terminal.ts';

export interface WorksheetFlags extends SetupFlags {
  variants?: number;
  seed?: number;
  format: 'html' | 'latex';
  part: 'both' | 'worksheet' | 'key';
}

export async function printWorksheet(file: string | undefined, flags: WorksheetFlags): Promise<void> {
  const sheets = buildBooklet(await resolveSetups(file, flags), flags.part);
  await printOutput(flags.format === 'html' ? writeWorksheetHtml(sheets) : writeWorksheetLatex(sheets));
}

async function resolveSetups(file: string | undefined, flags: WorksheetFlags): Promise<Setup[]> {
  const { dataset, variants, seed } = flags;
  if (file === undefined && dataset === undefined) {
    rejectFileFlags(flags);
    return unwrapOrExit(generateVariants(variants ?? 1, seed ?? 1, parseTrainingOptions(flags)));
  }
  if (variants !== undefined || seed !== undefined)
    exitWithError('--variants and --seed generate their own data, so they cannot be used with a file or --dataset.');

  const setup = await readSetup(file, flags);

  const epochLimit = computeMaxEpochs(setup.dataset.points.length);
  return flags.maxEpochs <= epochLimit
    ? [setup]
    : exitWithError(`For a worksheet on this dataset, --max-epochs must be at most ${epochLimit}.`);
}
