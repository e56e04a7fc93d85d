import { type ReactNode, useEffect, useEffectEvent, useMemo, useState } from 'react';
import { listHostedLectures } from '#lib/client/visits.ts';
import { fetchHostedRoomRecords } from '#lib/client/records.ts';
import { fetchLectureKey, findOtherSections, prefixRoomCode } from '#lib/client/sections.ts';
import { createGradebookSink } from '#lib/formats/gradebooks/gradebook-sink.ts';
import { resolveTargetColumn } from '#lib/formats/gradebooks/target-column.ts';
import { type Gradebook, getColumnTitle, selectIdColumn } from '#lib/formats/gradebooks/gradebook.ts';
import { formatCount } from '#lib/notation/notation.ts';
import { isRejection, type Rejection, createRejection } from '#lib/rejection.ts';
import { findUngradableReason, computeColumnGrades, type RoomRecordsWithCode } from '#lib/grading/column-grades.ts';
import type { GradingBasis } from '#lib/grading/course-grades.ts';
import { browserDevice } from '#app/_browser/device.ts';
import { createTransport } from '#app/_browser/transport.ts';
import { downloadTextFile } from '#app/_browser/download.ts';
import { Button } from '#app/_ui/button.tsx';
import { Form, FormError, TextField, getFormText } from '#app/_ui/form-fields.tsx';
import { useRequest } from '#app/_ui/use-request.ts';
import { SelectField, type SelectOption } from '#app/_ui/select-field.tsx';
import { type FillResult, GradebookResult } from './gradebook-result.tsx';
import { GradebookRooms } from './gradebook-rooms.tsx';

export interface GradebookFormProps {
  code: string;
  /**
   * The lecture key of room `code`. When it changes, the rooms' keys are fetched again, and the lecture's other
   * sections are selected.
   */
  lectureKey: string | null;
  fileName: string;
  gradebook: Gradebook;
}

const GRADING_BASIS_OPTIONS: SelectOption<GradingBasis>[] = [
  ['participation', 'Participation'],
  ['score', 'Correct, out of those answered'],
  ['total', 'Correct, out of all questions'],
];

const MISSED_LECTURE_TEXT: Record<GradingBasis, string> = {
  participation: 'A missed lecture earns no credit, unless it is excused.',
  score: 'A missed lecture is averaged in as 0%, unless it is excused.',
  total: 'A missed lecture’s scored questions all count as wrong, unless it is excused.',
};

export function GradebookForm({
  code,
  lectureKey,
  fileName,
  gradebook: initialGradebook,
}: GradebookFormProps): ReactNode {
  const rooms = listHostedLectures(browserDevice.storage);
  const [selectedCodes, setSelectedCodes] = useState(rooms.some((room) => room.code === code) ? [code] : []);
  const [idColumnIndex, setIdColumnIndex] = useState<number | null>(null);
  const [columnIndex, setColumnIndex] = useState<number | null>(null);
  const [basis, setBasis] = useState<GradingBasis>('participation');
  const [searchedKey, setSearchedKey] = useState<string | null>(null);
  const [result, setResult] = useState<FillResult | null>(null);
  const { isPending, error, trackRequest, resetRequest } = useRequest();
  const isSearching = lectureKey !== null && lectureKey !== searchedKey;

  const gradebook = useMemo(
    () => (idColumnIndex === null ? initialGradebook : selectIdColumn(initialGradebook, idColumnIndex)),
    [initialGradebook, idColumnIndex],
  );
  const { layout, students, columns } = isRejection(gradebook) ? initialGradebook : gradebook;
  const column = columns.find(({ index }) => index === columnIndex);
  const getTitle = (index: number): string => getColumnTitle(initialGradebook, index);

  /** Also discards a fill in progress, which used the previous inputs. */
  function discardResult(): void {
    resetRequest();
    setResult(null);
  }

  const selectSections = useEffectEvent((sectionCodes: string[]) => {
    setSelectedCodes([...new Set([...selectedCodes, ...sectionCodes])]);
    setSearchedKey(lectureKey);
    discardResult();
  });
  useEffect(() => {
    if (lectureKey === null) return;
    let isCurrent = true;
    void findOtherSections(listHostedLectures(browserDevice.storage), code, lectureKey, (otherCode) =>
      fetchLectureKey(createTransport, browserDevice, otherCode),
    ).then((sectionCodes) => isCurrent && selectSections(sectionCodes));
    return () => {
      isCurrent = false;
    };
  }, [code, lectureKey]);

  async function gradeColumn(form: HTMLFormElement): Promise<Omit<FillResult, 'outcomes'> | Rejection> {
    if (isRejection(gradebook)) return gradebook;
    const target = resolveTargetColumn(gradebook, {
      index: column?.index ?? null,
      title: getFormText(form, 'title'),
      points: getFormText(form, 'points'),
    });
    if (isRejection(target)) return target;
    const records = await fetchGradableRooms(selectedCodes);
    const report = isRejection(records) ? records : computeColumnGrades(students, records, basis, target.points);
    return isRejection(report) ? report : { gradebook, target, report };
  }

  function handleSubmit(form: HTMLFormElement): void {
    setResult(null);
    trackRequest(gradeColumn(form), (fillInput, isLatest) => {
      if (!isLatest) return;
      const sink = createGradebookSink(fillInput.gradebook, fillInput.target, (lines) =>
        downloadTextFile(fileName.replace(/(\.\w+)?$/, ' filled.csv'), 'text/csv', lines),
      );
      trackRequest(sink.deliverGrades(fillInput.report), (outcomes) => setResult({ ...fillInput, outcomes }));
    });
  }

  return (
    <Form onSubmit={handleSubmit} onChange={discardResult} className="flex flex-col gap-3 border-t border-divider pt-3">
      <p className="font-medium wrap-anywhere">
        {`${fileName}: ${layout.system ?? 'CSV'}, ${formatCount(students.length, 'student')}`}
      </p>
      <SelectField
        label="ID column"
        value={idColumnIndex}
        onChange={setIdColumnIndex}
        options={[
          [null, initialGradebook.idColumns.map(getTitle).join(' or ') || 'Choose the IDs that students typed'],
          ...layout.selectableIdColumns.map((index): SelectOption<number> => [index, getTitle(index)]),
        ]}
      />
      <div className="grid grid-cols-1 gap-2 sm:grid-cols-2">
        <SelectField
          label="Column"
          value={column?.index ?? null}
          onChange={setColumnIndex}
          options={[[null, 'A new column'], ...columns.map(({ index, title }): SelectOption<number> => [index, title])]}
        />
        <TextField
          label="New column’s title"
          name="title"
          defaultValue="Perceptron lecture"
          disabled={column !== undefined}
        />
        <SelectField label="Grade by" value={basis} onChange={setBasis} options={GRADING_BASIS_OPTIONS} />
        <TextField
          key={column?.index}
          label="Points"
          name="points"
          inputMode="decimal"
          defaultValue={column ? (column.points ?? '') : (layout.importer.newColumnPoints ?? 1)}
          disabled={typeof column?.points === 'number'}
        />
      </div>
      {selectedCodes.length > 1 && <p className="text-sm text-muted">{MISSED_LECTURE_TEXT[basis]}</p>}
      {column && (
        <p className="text-sm text-muted">
          {column.points === null
            ? 'The file does not give this column’s maximum, so type it as Points. For students who took part, the grade replaces what the column holds.'
            : 'Points is the column’s own maximum. For students who took part, the grade replaces what the column holds.'}
        </p>
      )}
      <GradebookRooms
        rooms={rooms}
        currentKey={lectureKey}
        selectedCodes={selectedCodes}
        onChange={setSelectedCodes}
        onSectionsChange={discardResult}
      />
      <Button type="submit" variant="primary" disabled={isSearching}>
        {isSearching ? 'Looking for other sections…' : 'Fill and download'}
      </Button>
      <FormError message={isRejection(gradebook) ? gradebook.message : error} />
      <div role="status" className="flex flex-col gap-2 text-sm empty:-mt-3">
        {isPending ? 'Fetching the answers…' : result && <GradebookResult {...result} />}
      </div>
    </Form>
  );
}

async function fetchGradableRooms(codes: readonly string[]): Promise<RoomRecordsWithCode[] | Rejection> {
  const rooms: RoomRecordsWithCode[] = [];
  for (const code of codes) {
    const records = await fetchHostedRoomRecords(createTransport, browserDevice, code);
    if (isRejection(records)) return prefixRoomCode(code, records);
    const reason = findUngradableReason(records);
    if (reason !== null) return createRejection('bad-options', `Room ${code} ${reason}`);
    rooms.push({ ...records, code });
  }
  return rooms.length > 0 ? rooms : createRejection('bad-options', 'Choose at least one room.');
}
