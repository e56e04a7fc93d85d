import { Pencil } from 'lucide-react';
import type { ReactNode } from 'react';
import { isPending } from '#lib/questions/question.ts';
import { Button } from '#app/_ui/button.tsx';
import { type EditorHostProps, useDatasetEditor } from './use-dataset-editor.tsx';

export function EditDataButton(props: EditorHostProps): ReactNode {
  const { editor, openEditor } = useDatasetEditor(props);
  return (
    <>
      <Button
        title="Edit, import or share the data"
        disabled={isPending(props.slices.question)}
        onClick={() => openEditor()}
      >
        <Pencil className="size-[1.1em]" />
        Edit data
      </Button>
      {editor}
    </>
  );
}
