import { type ReactNode, useEffect, useState } from 'react';
import { fetchLectureKey, MAX_SEARCHED_ROOMS } from '#lib/client/sections.ts';
import type { Visit } from '#lib/formats/browser-storage/visits.ts';
import { formatCount } from '#lib/notation/notation.ts';
import { isRejection } from '#lib/rejection.ts';
import { formatDateTime } from '#app/_browser/date-time-format.ts';
import { browserDevice } from '#app/_browser/device.ts';
import { createTransport } from '#app/_browser/transport.ts';
import { Checkbox } from '#app/_ui/form-fields.tsx';
import { MarkSectionsButton } from './mark-sections-button.tsx';

interface GradebookRoomsProps {
  rooms: readonly Visit[];
  /** The lecture key of the room whose report is displayed. */
  currentKey: string | null;
  selectedCodes: readonly string[];
  onChange: (selectedCodes: string[]) => void;
  /** Called when lecture keys may have changed. */
  onSectionsChange: () => void;
}

/** The rooms to grade. Each selected room shows its lecture key, which makes it a section of that lecture. */
export function GradebookRooms({
  rooms,
  currentKey,
  selectedCodes,
  onChange,
  onSectionsChange,
}: GradebookRoomsProps): ReactNode {
  const [keysVersion, setKeysVersion] = useState(0);

  function toggleRoom(code: string, isSelected: boolean): void {
    onChange(isSelected ? [...selectedCodes, code] : selectedCodes.filter((selectedCode) => selectedCode !== code));
  }

  return (
    <fieldset className="min-w-0 text-sm">
      <legend className="font-medium text-muted">Rooms</legend>
      <div className="max-h-56 divide-y divide-divider overflow-y-auto">
        {rooms.map((room) => (
          <div key={room.code} className="flex flex-wrap items-center gap-x-2 p-1">
            <Checkbox
              label={describeRoom(room)}
              checked={selectedCodes.includes(room.code)}
              onCheckedChange={(isChecked) => toggleRoom(room.code, isChecked)}
            />
            {selectedCodes.includes(room.code) && (
              <LectureKeyBadge key={`${keysVersion} ${currentKey ?? ''}`} code={room.code} />
            )}
          </div>
        ))}
      </div>
      {currentKey !== null && rooms.length > MAX_SEARCHED_ROOMS + 1 && (
        <p className="pt-2 text-muted">
          Only the {MAX_SEARCHED_ROOMS} rooms nearest in date are searched for sections of <bdi>{currentKey}</bdi>. Tick
          any other section, or its students get no grade.
        </p>
      )}
      {selectedCodes.length > 1 && (
        <div className="flex flex-wrap items-center gap-2 pt-2">
          <p className="flex-1 basis-56 text-muted">
            Each room counts as a lecture. Among sections of one lecture, a student’s best counts, so tick them all.
          </p>
          <MarkSectionsButton
            codes={selectedCodes}
            onChange={() => {
              setKeysVersion((version) => version + 1);
              onSectionsChange();
            }}
          />
        </div>
      )}
    </fieldset>
  );
}

function LectureKeyBadge({ code }: { code: string }): ReactNode {
  const [lectureKey, setLectureKey] = useState<string | null>(null);
  useEffect(() => {
    // A rejection is reported when the file is filled, which fetches the room again.
    void fetchLectureKey(createTransport, browserDevice, code).then((key) => {
      if (!isRejection(key)) setLectureKey(key);
    });
  }, [code]);

  if (lectureKey === null) return null;
  return (
    <span className="rounded-lg bg-accent-soft px-2 py-0.5 wrap-anywhere">
      Section of <bdi>{lectureKey}</bdi>
    </span>
  );
}

function describeRoom({ code, timestamp, studentCount }: Visit): string {
  return `${code}, ${formatDateTime(timestamp)}${studentCount ? `, ${formatCount(studentCount, 'browser')}` : ''}`;
}
