import { type ReactNode, useState } from 'react';
import { formatCount } from '#lib/notation/notation.ts';
import type { Rejection } from '#lib/rejection.ts';
import type { RosterEntry } from '#lib/room/roster/slices.ts';
import { Button } from '#app/_ui/button.tsx';
import { Dialog } from '#app/_ui/dialog.tsx';
import { Checkbox, FormError, LabeledControl, Slider } from '#app/_ui/form-fields.tsx';
import { formatTimeOfDay } from '#app/_browser/date-time-format.ts';
import { useRequest } from '#app/_ui/use-request.ts';
import type { GradesProps } from './use-grades.ts';

interface BulkRemoveDialogProps extends GradesProps {
  /** The initial value for the number of the first student to remove. */
  initialFirstNumber: number;
  onClose: () => void;
}

/** The number of names shown on each side of the cutoff. */
const SAMPLE_SIZE = 3;

export function BulkRemoveDialog({
  host,
  slices,
  grades: { activeEntries, studentsByBrowser },
  initialFirstNumber,
  onClose,
}: BulkRemoveDialogProps): ReactNode {
  const [firstNumber, setFirstNumber] = useState(initialFirstNumber);
  const [shouldLock, setShouldLock] = useState(true);
  const { isPending, error, trackRequest } = useRequest();
  const canLock = !slices.ended && !slices.roomInfo.locked;
  const cutoffIndex = activeEntries.findIndex(({ number }) => number >= firstNumber);
  const firstRemovedEntry = activeEntries[cutoffIndex];
  if (!firstRemovedEntry) return null;

  const removedEntries = activeEntries.slice(cutoffIndex);
  const scoredStudentCount = removedEntries.filter(
    ({ number }) => studentsByBrowser.get(number)?.score.answeredCount,
  ).length;
  const setCutoffIndex = (index: number): void => setFirstNumber(activeEntries[index]?.number ?? firstNumber);

  async function removeStudents(startNumber: number): Promise<Rejection | null> {
    const lockRejection = canLock && shouldLock ? await host.tryDispatch({ type: 'lock', locked: true }) : null;
    return lockRejection ?? host.tryDispatch({ type: 'remove', student: startNumber, includeLater: true });
  }

  return (
    <Dialog title="Remove everyone who joined after a given time" onClose={onClose}>
      <LabeledControl label={`Joined from ${formatTimeOfDay(firstRemovedEntry.joinedAt)} on`}>
        {(id) => (
          <div className="flex items-center gap-2">
            <Button aria-label="One earlier" onClick={() => setCutoffIndex(cutoffIndex - 1)}>
              −
            </Button>
            <Slider
              id={id}
              max={activeEntries.length - 1}
              value={cutoffIndex}
              aria-valuetext={`From student ${firstRemovedEntry.number}, ${firstRemovedEntry.name}`}
              onChange={({ target }) => setCutoffIndex(target.valueAsNumber)}
            />
            <Button aria-label="One later" onClick={() => setCutoffIndex(cutoffIndex + 1)}>
              +
            </Button>
          </div>
        )}
      </LabeledControl>
      <div className="grid grid-cols-1 gap-3 text-sm sm:grid-cols-2">
        <RosterSample
          title={cutoffIndex === 0 ? 'No student kept' : `Last student kept (${cutoffIndex} in total)`}
          students={activeEntries.slice(Math.max(0, cutoffIndex - SAMPLE_SIZE), cutoffIndex)}
        />
        <RosterSample
          title={`First student removed (${removedEntries.length} in total)`}
          students={removedEntries.slice(0, SAMPLE_SIZE)}
        />
      </div>
      {scoredStudentCount > 0 && (
        <p className="font-semibold text-secondary">
          {scoredStudentCount} of them {scoredStudentCount === 1 ? 'has' : 'have'} a score already.
        </p>
      )}
      {canLock && <Checkbox label="Lock the room too" checked={shouldLock} onCheckedChange={setShouldLock} />}
      <FormError message={error} />
      <Button
        variant="primary"
        size="large"
        disabled={isPending}
        onClick={() => trackRequest(removeStudents(firstRemovedEntry.number), onClose)}
      >
        {isPending ? 'Saving…' : `Remove ${formatCount(removedEntries.length, 'student')}`}
      </Button>
      <p className="text-sm text-muted">Their votes will stop counting. You can undo it, for all of them or for one.</p>
    </Dialog>
  );
}

function RosterSample({ title, students }: { title: string; students: RosterEntry[] }): ReactNode {
  return (
    <section className="min-h-20">
      <h3 className="font-semibold">{title}</h3>
      {students.map(({ number, name, joinedAt }) => (
        <p key={number} className="flex flex-wrap gap-x-2">
          <span className="whitespace-nowrap text-muted tabular-nums">{formatTimeOfDay(joinedAt)}</span>
          <bdi className="min-w-0 flex-1 basis-24 truncate">{name}</bdi>
        </p>
      ))}
    </section>
  );
}
