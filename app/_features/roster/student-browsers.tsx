import { type ReactNode, useState } from 'react';
import { MAX_BROWSERS_PER_MERGE } from '#lib/grading/adjustments.ts';
import { listClaimantNumbers, type StudentGrade } from '#lib/grading/room-grades.ts';
import { searchRoster } from '#lib/room/roster/roster-queries.ts';
import { readAnswerSheet } from '#lib/grading/answer-sheets.ts';
import { Button } from '#app/_ui/button.tsx';
import { TextField } from '#app/_ui/form-fields.tsx';
import { ListRow } from '#app/_ui/list-row.tsx';
import type { LiveGrades } from './use-grades.ts';
import { NameButton } from './name-button.tsx';
import type { AdjustmentActions } from './use-adjustment-actions.ts';

interface BrowsersProps {
  /** The number of the browser that the dialog displays. */
  browserNumber: number;
  student: StudentGrade;
  grades: LiveGrades;
  onAdjust: AdjustmentActions['applyAdjustment'];
}

export const MAX_LISTED_BROWSERS = 20;
const MAX_SEARCH_RESULTS = 5;

/** The browsers that count as one student, with the controls that split or merge them. */
export function StudentBrowsers({
  browserNumber,
  student,
  grades,
  onAdjust,
  onSelect,
}: BrowsersProps & { onSelect: (selectedNumber: number) => void }): ReactNode {
  const { browsers, claimants, hasOverlap } = student;
  if (browsers.length < 2) return null;
  const otherNumbers = listClaimantNumbers(student).filter((otherNumber) => otherNumber !== browserNumber);

  return (
    <section className="flex flex-col gap-2 text-sm">
      <h3 className="text-base font-semibold">{browsers.length} browsers</h3>
      <p className="text-muted">
        {claimants.length === 1
          ? 'They are merged, so every answer counts. Where two answered one question, the better answer counts.'
          : 'They gave one ID. The best browser counts, or the best two that never answered the same question.'}
        {hasOverlap && ' Some did answer the same question, so they may be different people.'}
      </p>
      <ul aria-label="Browsers">
        {browsers.slice(0, MAX_LISTED_BROWSERS).map(({ number, name, isIdLate }) => {
          const { questionIndexes, correctCount } = readAnswerSheet(grades.countedQuestions, [number]);
          const label = (
            <>
              No. {number}, <bdi>{name}</bdi>
            </>
          );
          return (
            <ListRow
              key={number}
              title={
                number === browserNumber ? (
                  <b className="font-semibold">{label}</b>
                ) : (
                  <NameButton onClick={() => onSelect(number)}>{label}</NameButton>
                )
              }
              detail={`Answered ${questionIndexes.length}, with ${correctCount} correct${isIdLate ? '. Gave the ID after a reveal' : ''}`}
            >
              <Button
                aria-label={`Split off no. ${number}`}
                onClick={() => onAdjust({ type: 'split', student: number }, () => onSelect(number))}
              >
                Split off
              </Button>
            </ListRow>
          );
        })}
      </ul>
      {browsers.length > MAX_LISTED_BROWSERS && (
        <p className="text-muted">Search the roster by ID for the other {browsers.length - MAX_LISTED_BROWSERS}.</p>
      )}
      {claimants.length > 1 && otherNumbers.length < MAX_BROWSERS_PER_MERGE && (
        <Button
          className="self-start"
          onClick={() => onAdjust({ type: 'merge', students: [browserNumber, ...otherNumbers] })}
        >
          Merge them: they are one person
        </Button>
      )}
    </section>
  );
}

/** Finds a browser under another ID, or under none, and merges it into `student`. */
export function MergeSearch({
  browserNumber,
  student,
  grades: { activeEntries, studentsByBrowser },
  onAdjust,
}: BrowsersProps): ReactNode {
  const [searchQuery, setSearchQuery] = useState('');
  const isSearching = searchQuery.trim() !== '';
  const matches = (isSearching ? searchRoster(activeEntries, searchQuery, studentsByBrowser) : []).filter(
    (entry) => !entry.simulated && studentsByBrowser.get(entry.number) !== student,
  );

  function mergeWithBrowser(otherNumber: number): void {
    const otherStudent = studentsByBrowser.get(otherNumber);
    const otherNumbers = otherStudent ? listClaimantNumbers(otherStudent) : [otherNumber];
    onAdjust({ type: 'merge', students: [browserNumber, ...otherNumbers.slice(0, MAX_BROWSERS_PER_MERGE - 1)] }, () =>
      setSearchQuery(''),
    );
  }

  return (
    <div className="flex flex-col gap-2">
      <TextField
        label="Merge with another student"
        type="search"
        placeholder="Name, ID or number"
        value={searchQuery}
        onChange={({ target }) => setSearchQuery(target.value)}
      />
      {isSearching && matches.length === 0 && <p className="text-sm text-muted">Nobody else matches.</p>}
      <ul aria-label="Matches" className="empty:hidden">
        {matches.slice(0, MAX_SEARCH_RESULTS).map(({ number, name }) => (
          <ListRow
            key={number}
            title={
              <>
                No. {number}, <bdi>{name}</bdi>{' '}
                <bdi className="text-muted">{studentsByBrowser.get(number)?.studentId ?? 'no ID'}</bdi>
              </>
            }
          >
            <Button aria-label={`Merge with no. ${number}`} onClick={() => mergeWithBrowser(number)}>
              Merge
            </Button>
          </ListRow>
        ))}
      </ul>
      {matches.length > MAX_SEARCH_RESULTS && (
        <p className="text-sm text-muted">{matches.length - MAX_SEARCH_RESULTS} more match. Type more to find them.</p>
      )}
    </div>
  );
}
