import { type ReactNode, useEffect, useState } from 'react';
import { isPending } from '#lib/questions/question.ts';
import { Toast, ToastContainer } from '#app/_ui/toast.tsx';
import { useEventListener } from '#app/_browser/use-event-listener.ts';
import { type EditorHostProps, useDatasetEditor } from './use-dataset-editor.tsx';

const NOTICE_DURATION_MS = 6000;

/** Opens the import preview for a file that is dropped anywhere on the page. Render it once, outside any scene. */
export function FileDropHandler(props: EditorHostProps): ReactNode {
  const { editor, openEditor } = useDatasetEditor(props);
  const isQuestionPending = isPending(props.slices.question);
  const [isDropRejected, setDropRejected] = useState(false);

  useEventListener('dragover', (event) => event.preventDefault());
  useEventListener('drop', (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    // By default the browser would navigate to the file.
    event.preventDefault();
    if (document.querySelector('dialog[open]')) return;
    // The editor's forecast could leak the answer to the pending question.
    if (isQuestionPending) setDropRejected(true);
    else openEditor(file);
  });

  useEffect(() => {
    if (!isDropRejected) return undefined;
    const timer = setTimeout(setDropRejected, NOTICE_DURATION_MS, false);
    return () => clearTimeout(timer);
  }, [isDropRejected]);

  if (!isDropRejected || !isQuestionPending) return editor;
  return (
    <ToastContainer className="bottom-16 in-data-projected:text-body">
      <Toast>Reveal or cancel the question, then drop the file again.</Toast>
    </ToastContainer>
  );
}
