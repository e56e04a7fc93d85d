import { Redo2, Undo2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { centerDataset, shuffleDataset, swapLabels } from '#lib/perceptron/dataset-transforms.ts';
import type { Dataset } from '#lib/perceptron/setup.ts';
import { parseWholeNumber } from '#lib/perceptron/number-input.ts';
import { DEFAULT_CUSTOM_NAME } from '#lib/perceptron/dataset-names.ts';
import { Button } from '#app/_ui/button.tsx';
import { TextField } from '#app/_ui/form-fields.tsx';
import type { DatasetDraft } from './use-dataset-draft.ts';

/** Operations on the whole dataset. Those after which the plot must refit its view call `onReplace`. */
export function DatasetToolbar({
  draft,
  onReplace,
}: {
  draft: DatasetDraft;
  onReplace: (dataset: Dataset) => void;
}): ReactNode {
  const { dataset, changeDataset, undo, redo } = draft;
  const [seedText, setSeedText] = useState('1');
  const seed = parseWholeNumber(seedText);
  return (
    <>
      <div className="flex items-end gap-1">
        <div className="flex w-16">
          <TextField
            label="Seed"
            inputMode="numeric"
            maxLength={9}
            value={seedText}
            onChange={({ target }) => setSeedText(target.value)}
          />
        </div>
        <Button disabled={seed === null} onClick={() => changeDataset(shuffleDataset(dataset, seed ?? 0))}>
          Shuffle
        </Button>
      </div>
      <Button onClick={() => changeDataset(swapLabels(dataset))}>Swap labels</Button>
      <Button onClick={() => onReplace(centerDataset(dataset))}>Centre</Button>
      <Button onClick={() => onReplace({ name: DEFAULT_CUSTOM_NAME, points: [] })}>Clear</Button>
      <div className="flex gap-1">
        {/* Not `disabled`: disabling the focused button would move the keyboard focus out of the editor. */}
        <Button
          aria-label="Undo"
          title="Undo"
          aria-disabled={!undo}
          className="aria-disabled:opacity-40"
          onClick={undo}
        >
          <Undo2 className="size-[1.2em]" />
        </Button>
        <Button
          aria-label="Redo"
          title="Redo"
          aria-disabled={!redo}
          className="aria-disabled:opacity-40"
          onClick={redo}
        >
          <Redo2 className="size-[1.2em]" />
        </Button>
      </div>
    </>
  );
}
