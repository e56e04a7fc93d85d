import { type ComponentType, type ReactNode, useState } from 'react';
import { isRejection, type Rejection } from '#lib/rejection.ts';
import { Card } from '#app/_ui/card.tsx';
import { FormError } from '#app/_ui/form-fields.tsx';
import { FileButton } from '#app/_ui/file-button.tsx';
import { useRequest } from '#app/_ui/use-request.ts';
import type { GradebookFormProps } from './gradebook-form.tsx';

interface LoadedGradebook extends Pick<GradebookFormProps, 'fileName' | 'gradebook'> {
  Form: ComponentType<GradebookFormProps>;
}

async function loadGradebookFile(file: File): Promise<LoadedGradebook | Rejection> {
  const [{ MAX_GRADEBOOK_BYTES, readGradebook }, { GradebookForm }] = await Promise.all([
    import('#lib/formats/gradebooks/gradebook.ts'),
    import('./gradebook-form.tsx'),
  ]);
  const gradebook = readGradebook(new Uint8Array(await file.slice(0, MAX_GRADEBOOK_BYTES + 1).arrayBuffer()));
  return isRejection(gradebook) ? gradebook : { Form: GradebookForm, fileName: file.name, gradebook };
}

/** The gradebook file is read and written in the browser, and is never sent to the server. */
export function GradebookCard(props: Pick<GradebookFormProps, 'code' | 'lectureKey'>): ReactNode {
  const [loadedGradebook, setLoadedGradebook] = useState<LoadedGradebook | null>(null);
  const { error, trackRequest } = useRequest('The file could not be opened. Try again.');

  /** Unmounts the previous file's form, which resets its state. */
  function selectFile(file: File): void {
    setLoadedGradebook(null);
    trackRequest(loadGradebookFile(file), (result, isLatest) => isLatest && setLoadedGradebook(result));
  }

  return (
    <Card title="Gradebook" className="print:hidden">
      <div className="flex flex-wrap items-center gap-2 text-sm">
        <p className="flex-1 basis-56 text-muted">
          Choose a CSV export from Canvas, Moodle, Blackboard, Brightspace or Gradescope, or any class list, and get a
          file of grades to import.
        </p>
        <FileButton accept=".csv,.txt,.tsv,.xls,text/csv" onFileSelect={selectFile}>
          Choose the file
        </FileButton>
      </div>
      <FormError message={error} />
      {loadedGradebook && <loadedGradebook.Form {...props} {...loadedGradebook} />}
    </Card>
  );
}
