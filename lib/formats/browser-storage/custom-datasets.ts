// The custom datasets in browser storage: one for each guide figure, and the editor's draft. This module imports zod,
// so load it on demand.
import { DATASET_NAMES, type DatasetName } from '../../perceptron/dataset-names.ts';
import { type Dataset, DEFAULT_OPTIONS, type Setup, createSetup } from '../../perceptron/setup.ts';
import { setupSchema } from '../../perceptron/setup-schema.ts';
import { createSetupCodec } from '../setup-codec.ts';
import { getFields, openStoredValue, type Storage, type StoredValue } from './stored-value.ts';

export interface FigureData {
  /** The reader's custom dataset, with the current options. */
  setup: Setup;
  /** The built-in dataset that the figure currently shows, or null if it shows the custom dataset. */
  builtInName: DatasetName | null;
}

const SETUP_CODEC = createSetupCodec();

function decodeSetup(json: unknown): Setup | null {
  try {
    return setupSchema.parse(SETUP_CODEC.decode(getFields(json).setup));
  } catch {
    return null;
  }
}

export function openFigureData(storage: Storage, key: string): StoredValue<FigureData | null> {
  return openStoredValue(storage, key, {
    decode(json) {
      const setup = decodeSetup(json);
      const builtInName = DATASET_NAMES.find((name) => name === getFields(json).builtIn) ?? null;
      return setup && { setup, builtInName };
    },
    encode: (data) => ({ setup: data && SETUP_CODEC.encode(data.setup), builtIn: data?.builtInName }),
  });
}

export function openEditorDraft(storage: Storage): StoredValue<Dataset | null> {
  return openStoredValue(storage, 'editor-draft', {
    decode: (json) => decodeSetup(json)?.dataset ?? null,
    encode: (dataset) => ({ setup: dataset && SETUP_CODEC.encode(createSetup(dataset, DEFAULT_OPTIONS)) }),
  });
}
