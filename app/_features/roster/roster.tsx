import { type ReactNode, useMemo, useState } from 'react';
import { formatCount } from '#lib/notation/notation.ts';
import { findLatestJoinBurstStart, listRemovals, searchRoster } from '#lib/room/roster/roster-queries.ts';
import { Button } from '#app/_ui/button.tsx';
import { Card } from '#app/_ui/card.tsx';
import { Input } from '#app/_ui/form-fields.tsx';
import { REFLOW_CLASS_NAME } from '#app/_ui/reflow.ts';
import { LockRoomCheckbox } from '../host/room-settings.tsx';
import type { GradesProps } from './use-grades.ts';
import { BulkRemoveDialog } from './bulk-remove-dialog.tsx';
import { RosterList } from './roster-list.tsx';
import { StudentDialog } from './student-dialog.tsx';

/** Older removals have no Undo button, and are undone through the roster list. */
const MAX_VISIBLE_REMOVALS = 3;

export function Roster(props: GradesProps): ReactNode {
  const { host, slices, grades } = props;
  const { roster, settings, ended } = slices;
  const { activeEntries, studentsByBrowser, attendeeCount, missingIdCount, sharedIdCount } = grades;
  const [searchQuery, setSearchQuery] = useState('');
  const [selectedNumber, setSelectedNumber] = useState<number | null>(null);
  const [bulkStartNumber, setBulkStartNumber] = useState<number | null>(null);
  const removals = useMemo(() => listRemovals(roster), [roster]);
  const matchingEntries = useMemo(
    () => searchRoster(roster, searchQuery, studentsByBrowser),
    [roster, searchQuery, studentsByBrowser],
  );

  function openBulkRemoval(startNumber: number): void {
    setSelectedNumber(null);
    setBulkStartNumber(startNumber);
  }

  return (
    <Card title={formatCount(attendeeCount, 'student')} className={REFLOW_CLASS_NAME}>
      {!ended && <LockRoomCheckbox {...props} />}
      {settings.isForCredit && missingIdCount > 0 && (
        <p className="text-sm text-muted">{missingIdCount} without an ID so far.</p>
      )}
      {sharedIdCount > 0 && (
        <p className="text-sm font-semibold text-secondary">
          {formatCount(sharedIdCount, 'ID')} came from more than one browser.
        </p>
      )}
      {removals.slice(0, MAX_VISIBLE_REMOVALS).map(({ first, count }) => (
        <div
          key={first.removalSeq}
          className="flex flex-wrap items-center gap-2 rounded-lg bg-accent-soft py-1 pr-1 pl-3 text-sm"
        >
          <p className="min-w-0 flex-1 basis-32 truncate">
            Removed {count === 1 ? <bdi>{first.name}</bdi> : formatCount(count, 'student')}
          </p>
          <Button
            onClick={() => host.dispatch({ type: 'restore', student: first.number, includeRemovedTogether: true })}
          >
            Undo
          </Button>
        </div>
      ))}

      {roster.length === 0 ? (
        <p className="text-muted">Names and scores will show here.</p>
      ) : (
        <>
          <div className="flex flex-wrap gap-2 text-sm">
            <Input
              type="search"
              aria-label="Find a student"
              placeholder="Name, ID or number"
              className="flex-1 basis-28"
              value={searchQuery}
              onChange={({ target }) => setSearchQuery(target.value)}
            />
            <Button
              disabled={activeEntries.length === 0}
              onClick={() => openBulkRemoval(findLatestJoinBurstStart(activeEntries))}
            >
              Remove several…
            </Button>
          </div>
          <RosterList entries={matchingEntries} studentsByBrowser={studentsByBrowser} onSelect={setSelectedNumber} />
        </>
      )}

      {selectedNumber !== null && (
        <StudentDialog {...props} number={selectedNumber} onSelect={setSelectedNumber} onBulkRemove={openBulkRemoval} />
      )}
      {bulkStartNumber !== null && (
        <BulkRemoveDialog {...props} initialFirstNumber={bulkStartNumber} onClose={() => setBulkStartNumber(null)} />
      )}
    </Card>
  );
}
