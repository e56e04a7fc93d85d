import { type ReactNode, useState } from 'react';
import { createPortal } from 'react-dom';
import { listHostedLectures } from '#lib/client/visits.ts';
import { markSections } from '#lib/client/sections.ts';
import { MAX_LECTURE_KEY_LENGTH } from '#lib/grading/adjustments.ts';
import { formatDateTime } from '#app/_browser/date-time-format.ts';
import { browserDevice } from '#app/_browser/device.ts';
import { createTransport } from '#app/_browser/transport.ts';
import { Button } from '#app/_ui/button.tsx';
import { Dialog } from '#app/_ui/dialog.tsx';
import { Checkbox, Form, FormError, TextField, getFormText } from '#app/_ui/form-fields.tsx';
import { REFLOW_CLASS_NAME } from '#app/_ui/reflow.ts';
import { useRequest } from '#app/_ui/use-request.ts';

interface MarkSectionsButtonProps {
  /** The codes of the rooms that are initially selected. */
  codes: readonly string[];
  /** Called after an attempt to save, which can have changed some rooms' keys even if it failed. */
  onChange?: () => void;
}

/** A button that opens a dialog for marking hosted rooms as sections of one lecture. It may be inside a form. */
export function MarkSectionsButton(props: MarkSectionsButtonProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button aria-haspopup="dialog" onClick={() => setOpen(true)}>
        Mark as sections…
      </Button>
      {isOpen && createPortal(<SectionsDialog {...props} onClose={() => setOpen(false)} />, document.body)}
    </>
  );
}

function SectionsDialog({ codes, onChange, onClose }: MarkSectionsButtonProps & { onClose: () => void }): ReactNode {
  const { isPending, error, trackRequest } = useRequest();
  const hostedRooms = listHostedLectures(browserDevice.storage);

  function handleSubmit(form: HTMLFormElement): void {
    const selectedCodes = hostedRooms.map(({ code }) => code).filter((code) => getFormText(form, code));
    trackRequest(
      markSections(createTransport, browserDevice, selectedCodes, getFormText(form, 'lectureKey')).finally(onChange),
      onClose,
    );
  }

  return (
    // React bubbles events from a portal to the form that contains the button, which must not receive them.
    <Dialog
      title="Sections of one lecture"
      className={REFLOW_CLASS_NAME}
      onClose={onClose}
      onSubmit={(event) => event.stopPropagation()}
      onChange={(event) => event.stopPropagation()}
    >
      <Form onSubmit={handleSubmit} className="flex flex-col gap-4">
        <p className="text-muted">
          Tick the rooms in which you taught the same lecture. They count as one lecture, and each student’s best room
          counts. Each room’s report can undo it.
        </p>
        <fieldset className="max-h-64 min-w-0 overflow-y-auto">
          <legend className="text-sm font-medium text-muted">Rooms that this browser has hosted</legend>
          {hostedRooms.map(({ code, timestamp }) => (
            <Checkbox
              key={code}
              name={code}
              label={`${code}, ${formatDateTime(timestamp)}`}
              defaultChecked={codes.includes(code)}
            />
          ))}
        </fieldset>
        <TextField
          label="Lecture key (optional)"
          name="lectureKey"
          placeholder="Week 3"
          maxLength={MAX_LECTURE_KEY_LENGTH}
        />
        <FormError message={error} />
        <Button type="submit" variant="primary" disabled={isPending}>
          {isPending ? 'Saving…' : 'Mark as sections'}
        </Button>
      </Form>
    </Dialog>
  );
}
