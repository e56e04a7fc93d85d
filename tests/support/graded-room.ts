// Builds rooms for grading tests by running real commands from a short specification.
import { parse } from 'csv-parse/sync';
import { gradeRoom, type GradingRecords } from '#lib/grading/room-grades.ts';
import type { RequestedChange } from '#lib/room/adjustments/change-schema.ts';
import { buildRecords } from '#lib/room/voting/records.ts';
import { type CsvRowType, formatResultsCsv } from '#lib/formats/reports/csv-sink.ts';
import { computeRoomResults } from '#lib/grading/room-results.ts';
import { ASK_COMMAND, createTestRoom } from './room.ts';

export interface BrowserSpec {
  /** The student's name, which is also used as the browser's token. */
  name: string;
  id?: string;
  /** One character for each question: `r` (right) for a correct answer, `w` (wrong) for an incorrect one and `-` for none. */
  marks: string;
  /** A student ID that the browser submits after the room has ended. */
  lateId?: string;
}

interface GradedRoomOptions {
  questionCount?: number;
  unscoredIndexes?: readonly number[];
  rehearsal?: boolean;
}

/** Builds an ended, for-credit room that `browsers` joined in order. */
export function buildGradedRoom(browsers: readonly BrowserSpec[], options: GradedRoomOptions = {}) {
  const { questionCount = browsers[0]?.marks.length ?? 0, unscoredIndexes = [], rehearsal } = options;
  const { room, eventLog, sendCommand } = createTestRoom([], { rehearsal });
  sendCommand({ type: 'update-settings', change: { isForCredit: true } });
  for (const { name, id } of browsers) sendCommand({ type: 'join', name, studentId: id }, name);

  for (let index = 0; index < questionCount; index++) {
    // A question about a step that has already been displayed is unscored.
    if (unscoredIndexes.includes(index)) for (const type of ['step', 'back']) sendCommand({ type });
    sendCommand(ASK_COMMAND);
    const { correctAnswer } = room.displayedQuestion!;
    const choicesByMark: Record<string, string> = {
      r: correctAnswer,
      w: correctAnswer === 'keep' ? 'update' : 'keep',
    };
    for (const { name, marks } of browsers) {
      const choice = choicesByMark[marks[index] ?? '-'];
      if (choice) sendCommand({ type: 'vote', choice }, name);
    }
    sendCommand({ type: 'reveal' });
  }
  sendCommand({ type: 'end' });
  for (const { name, lateId } of browsers) if (lateId) sendCommand({ type: 'identify', studentId: lateId }, name);

  const applyAdjustment = (adjustment: RequestedChange, token?: string) =>
    sendCommand({ type: 'adjust', adjustment }, token);
  return {
    room,
    eventLog,
    sendCommand,
    applyAdjustment,
    undoAdjustment: (index = -1) =>
      sendCommand({ type: 'undo-adjustment', adjustmentId: room.adjustments.at(index)!.id }),
    adjustQuestion: (type: 'drop' | 'restore', index: number) =>
      applyAdjustment({ type, question: room.questions[index]!.id }),
    getStudentNumber: (name: string) => room.studentsByToken.get(name)!.number,
    getRecords: (code = 'ROOM') => ({ ...buildRecords(room), code }),
    getGrades: () => gradeRoom(buildRecords(room)),
  };
}

export type GradedRoom = ReturnType<typeof buildGradedRoom>;

export function exportCsv(rowType: CsvRowType, records: GradingRecords): string {
  return [...formatResultsCsv(rowType, computeRoomResults(records))].join('');
}

export function parseCsv(text: string): Record<string, string>[] {
  return parse(text, { bom: true, columns: true });
}
