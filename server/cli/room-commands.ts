// The subcommands that list, export, delete and recover rooms. Each is safe to run while a server uses the database.
import { createInterface } from 'node:readline/promises';
import { countStudents, gradeRoom } from '#lib/grading/room-grades.ts';
import { computeRoomResults } from '#lib/grading/room-results.ts';
import { createCsvSink, type CsvRowType } from '#lib/formats/reports/csv-sink.ts';
import { parseCode } from '#lib/room/core/room-code.ts';
import { decideRecovery } from '#lib/room/hosts/commands.ts';
import { buildRecords } from '#lib/room/voting/records.ts';
import type { Room } from '#lib/room/core/state.ts';
import { loadRoom } from '../rooms/room-loader.ts';
import { deleteRoom, type CatalogEntry, listRooms, wipeDeletedRooms } from '../storage/room-catalog.ts';
import { type EventStore, createEventStore, UnreadableLogError } from '../storage/event-store.ts';
import type { StorageFlags } from './flags.ts';
import { runWithDatabase } from './storage.ts';
import { exitWithError, printNotice, unwrapOrExit, printOutput, getErrorMessage } from './terminal.ts';

interface RoomSummary {
  code: string;
  state: 'open' | 'locked' | 'ended' | 'rehearsal' | 'damaged';
  started: string | null;
  lastUsed: string;
  students: number | null;
  questions: number | null;
}

export function printRooms(flags: StorageFlags & { json?: true }): Promise<void> {
  return runWithDatabase(flags, async (database) => {
    const eventStore = createEventStore(database);
    const summaries: RoomSummary[] = [];
    for (const entry of await listRooms(database)) summaries.push(await summarizeRoom(eventStore, entry));
    await printOutput(flags.json ? [JSON.stringify(summaries, null, 2), '\n'] : formatRoomTable(summaries));
  });
}

export function exportRoom(code: string, flags: StorageFlags & { by?: CsvRowType }): Promise<void> {
  return runWithDatabase(flags, async (database) => {
    const { room } = await loadRoomByCode(createEventStore(database), code);
    await createCsvSink(flags.by ?? 'student', printOutput).deliverGrades(computeRoomResults(buildRecords(room)));
  });
}

export function deleteRooms(codes: string[], flags: StorageFlags & { yes?: true }): Promise<void> {
  return runWithDatabase(flags, async (database) => {
    const eventStore = createEventStore(database);
    // Resolve every code first, so that nothing is deleted if one is mistyped.
    const roomIds = new Set(await Promise.all(codes.map((code) => requireRoomId(eventStore, code))));
    if (roomIds.size > 0 && !flags.yes)
      await requireConfirmation(`Permanently delete ${codes.join(', ')}, with all answers?`);

    for (const id of roomIds) await deleteRoom(database, id);
    await wipeDeletedRooms(database).catch((error: unknown) =>
      exitWithError(
        `The rooms were deleted, but their data could not be erased from the database files (${getErrorMessage(error)}). Run "delete" again, with no code.`,
      ),
    );
    printNotice(
      roomIds.size > 0
        ? `Deleted ${codes.join(', ')}.`
        : 'No room was deleted. The data of previously deleted rooms has been erased.',
    );
  });
}

export function recoverRoom(
  code: string,
  pairingCode: string,
  flags: StorageFlags & { revokeOthers?: true },
): Promise<void> {
  return runWithDatabase(
    flags,
    async (database) => {
      const eventStore = createEventStore(database);
      const { id, room } = await loadRoomByCode(eventStore, code);
      const payload = unwrapOrExit(decideRecovery(room, pairingCode, flags.revokeOthers === true));
      // A running lecture may append events concurrently. They do not affect `payload`, so retry it at the new `seq`.
      for (
        let seq = room.seq;
        (await eventStore.append(id, seq, [{ ...payload, id: `recover:${seq}`, timestamp: Date.now() }])) === null;
      ) {
        const { events } = await eventStore.read(id, seq);
        if (events.length === 0) exitWithError(`Room ${code} has just been deleted.`);
        seq += events.length;
      }
      printNotice(`That browser is now a host of ${code}${flags.revokeOthers ? ', and the only one' : ''}.`);
    },
    'append',
  );
}

async function requireRoomId(eventStore: EventStore, input: string): Promise<number> {
  const code = parseCode(input);
  return (
    (code ? await eventStore.findRoomId(code) : null) ??
    exitWithError(`There is no room ${input}. Use "rooms" to list the rooms.`)
  );
}

async function loadRoomByCode(eventStore: EventStore, code: string): Promise<{ id: number; room: Room }> {
  const id = await requireRoomId(eventStore, code);
  try {
    return { id, ...(await loadRoom(eventStore, id)) };
  } catch (error) {
    if (error instanceof UnreadableLogError)
      exitWithError(`Room ${code} is damaged. ${error.message} A backup may contain an intact copy.`);
    throw error;
  }
}

async function summarizeRoom(eventStore: EventStore, { id, code, lastUsed }: CatalogEntry): Promise<RoomSummary> {
  const room = await loadRoom(eventStore, id).then(
    (loadedRoom) => loadedRoom.room,
    (error: unknown) => {
      if (error instanceof UnreadableLogError) return null;
      throw error;
    },
  );
  const grades = room && gradeRoom(buildRecords(room));
  return {
    code,
    state: getRoomStatus(room),
    started: room && new Date(room.openedAt).toISOString(),
    lastUsed: new Date(lastUsed).toISOString(),
    students: grades && countStudents(grades).attendeeCount,
    questions: grades?.countedQuestionCount ?? null,
  };
}

function getRoomStatus(room: Room | null): RoomSummary['state'] {
  if (!room) return 'damaged';
  if (room.rehearsal) return 'rehearsal';
  if (room.ended) return 'ended';
  return room.locked ? 'locked' : 'open';
}

function formatRoomTable(summaries: RoomSummary[]): string[] {
  const formatTimestamp = (isoTimestamp: string | null): string => isoTimestamp?.slice(0, 16).replace('T', ' ') ?? '';
  const rows = summaries.map(({ code, state, started, lastUsed, students, questions }) =>
    [code, state, formatTimestamp(started), formatTimestamp(lastUsed), students ?? '', questions ?? ''].map(String),
  );
  const headings = ['Code', 'State', 'Started (UTC)', 'Last used (UTC)', 'Students', 'Questions'];
  const columnWidths = [-6, -9, -16, -16, 8, 9];
  const padCell = (cell: string, width = 0): string => (width < 0 ? cell.padEnd(-width) : cell.padStart(width));
  return [headings, ...rows].map(
    (row) => `${row.map((cell, columnIndex) => padCell(cell, columnWidths[columnIndex])).join('  ')}\n`,
  );
}

async function requireConfirmation(question: string): Promise<void> {
  if (!process.stdin.isTTY) exitWithError('Confirmation requires a terminal, so nothing was deleted. Add --yes.');
  const lineReader = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await lineReader.question(`${question} [y/N] `).catch(() => '');
  lineReader.close();
  if (!/^y(es)?$/i.test(answer.trim())) exitWithError('Nothing was deleted.');
}
