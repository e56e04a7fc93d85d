import { useVirtualizer } from '@tanstack/react-virtual';
import clsx from 'clsx';
import { type ReactNode, useRef } from 'react';
import type { StudentGrade } from '#lib/grading/room-grades.ts';
import type { RosterEntry } from '#lib/room/roster/slices.ts';

interface RowProps {
  studentsByBrowser: ReadonlyMap<number, StudentGrade>;
  onSelect: (browserNumber: number) => void;
}

/** At the default text size. Each rendered row is measured, because larger text makes it taller. */
const ESTIMATED_ROW_HEIGHT_PX = 40;

/** Virtualized, so that a very large number of joins cannot freeze the page that is needed to remove them. */
export function RosterList({ entries, ...rowProps }: RowProps & { entries: readonly RosterEntry[] }): ReactNode {
  const scrollContainerRef = useRef<HTMLDivElement>(null);
  // eslint-disable-next-line react-hooks/incompatible-library -- nothing that it returns is memoized
  const virtualizer = useVirtualizer({
    count: entries.length,
    getScrollElement: () => scrollContainerRef.current,
    estimateSize: () => ESTIMATED_ROW_HEIGHT_PX,
    overscan: 10,
  });

  return (
    <div ref={scrollContainerRef} className="@container max-h-[min(24rem,80dvh)] overflow-y-auto">
      {entries.length === 0 && <p className="text-muted">Nobody matches.</p>}
      <ol aria-label="Roster" className="relative" style={{ height: virtualizer.getTotalSize() }}>
        {virtualizer.getVirtualItems().map(({ index, start }) => {
          const entry = entries[index];
          return (
            entry && (
              <li
                key={entry.number}
                ref={virtualizer.measureElement}
                data-index={index}
                aria-setsize={entries.length}
                aria-posinset={index + 1}
                className="absolute inset-x-0"
                style={{ top: start }}
              >
                <RosterRow entry={entry} {...rowProps} />
              </li>
            )
          );
        })}
      </ol>
    </div>
  );
}

/** The number distinguishes students who have the same name. */
function RosterRow({ entry, studentsByBrowser, onSelect }: RowProps & { entry: RosterEntry }): ReactNode {
  const { number, name } = entry;
  // Undefined while the browser is removed.
  const student = studentsByBrowser.get(number);
  const studentId = student ? student.studentId : entry.studentId;
  return (
    <button
      type="button"
      aria-haspopup="dialog"
      onClick={() => onSelect(number)}
      className="flex min-h-10 w-full cursor-pointer items-center gap-x-2 border-t border-divider px-1 @max-3xs:flex-wrap @max-3xs:py-1 text-left -outline-offset-2 hover:bg-accent-soft"
    >
      <span className="min-w-6 text-sm text-muted tabular-nums">{number}</span>
      <span
        className={clsx(
          'min-w-1/4 flex-1 truncate @max-3xs:basis-2/3 @max-3xs:whitespace-normal',
          !student && 'text-muted line-through',
        )}
      >
        <bdi>{name}</bdi>
      </span>
      {studentId && (
        <bdi translate="no" className="max-w-1/3 @max-3xs:max-w-full truncate text-sm text-muted">
          {studentId}
        </bdi>
      )}
      {student && student.browsers.length > 1 && (
        <span
          className={clsx(
            'text-sm whitespace-nowrap',
            student.claimants.length > 1 ? 'font-semibold text-secondary' : 'text-muted',
          )}
        >
          {student.claimants.length > 1 ? 'same ID' : 'merged'}
        </span>
      )}
      <span className="text-sm whitespace-nowrap text-muted tabular-nums">
        {student ? describeResult(student) : 'removed'}
      </span>
    </button>
  );
}

function describeResult({ credit, score }: StudentGrade): string {
  if (credit === 'excused') return 'excused';
  return score.answeredCount > 0 ? `${score.correctCount} of ${score.answeredCount} correct` : '';
}
