import { needsUnicodeEngine } from '#lib/formats/text/latex-escaping.ts';
import { DATASET_NAMES } from '#lib/perceptron/dataset-names.ts';
import { type Dataset, type TrainingOptions, parseOptions, type Setup } from '#lib/perceptron/setup.ts';
import { formatSetupLines } from '#lib/notation/run-summary.ts';
import type { SetupFlags } from './setup-flags.ts';
import { exitWithError, printNotice, unwrapOrExit } from './terminal.ts';

const FILE_ONLY_FLAGS = ['columns', 'label', 'positive', 'negative', 'decimal', 'sheet'] as const;

export async function readSetup(file: string | undefined, flags: SetupFlags & { format: string }): Promise<Setup> {
  const setup = { options: parseTrainingOptions(flags), dataset: await loadDataset(file, flags) };
  if (flags.format === 'latex' && needsUnicodeEngine(formatSetupLines(setup)))
    printNotice('Compile this with lualatex or xelatex: a name has characters that pdflatex prints as code points.');
  return setup;
}

export function rejectFileFlags(flags: SetupFlags): void {
  const invalidFlag = FILE_ONLY_FLAGS.find((flag) => flags[flag] !== undefined);
  if (invalidFlag) exitWithError(`--${invalidFlag} applies only to a file.`);
}

export function parseTrainingOptions({ eta, start, bias, tie, maxEpochs }: SetupFlags): TrainingOptions {
  const normalizedStart = start.replace(/[，；（）［］]/g, (character) => character.normalize('NFKC'));
  const parts = normalizedStart.replace(/[()[\]]/g, '').split(normalizedStart.includes(';') ? ';' : ',');
  const [w1, w2, b = bias ? undefined : '0'] = parts;
  if (w1 === undefined || w2 === undefined || b === undefined || parts.length > 3) {
    exitWithError('--start requires three numbers, such as --start 0.5,-1,0.');
  }
  // A room's epoch limit does not apply to a run that is only streamed, so `maxEpochs` bypasses the validation.
  return { ...unwrapOrExit(parseOptions({ eta, start: [w1, w2, b], bias, tie, maxEpochs: 1 })), maxEpochs };
}

async function loadDataset(file: string | undefined, flags: SetupFlags): Promise<Dataset> {
  const input = flags.dataset;
  if (file !== undefined && input !== undefined) exitWithError('Specify a file or --dataset, but not both.');
  if (file !== undefined) return (await import('./dataset-file.ts')).loadDatasetFile(file, flags);
  if (input === undefined) exitWithError('Specify a file, - for standard input, or --dataset NAME.');
  rejectFileFlags(flags);

  const normalizeName = (name: string): string => name.toLowerCase().replace(/[\W_]|s$/g, '');
  const name = DATASET_NAMES.find((candidate) => normalizeName(candidate) === normalizeName(input));
  if (!name) exitWithError(`There is no dataset “${input}”. The built-in datasets are: ${DATASET_NAMES.join(', ')}.`);
  return (await import('#lib/perceptron/datasets.ts')).getBuiltInDataset(name);
}
