import { expect, test } from 'vitest';
import { findLatestJoinBurstStart, listRemovals, searchRoster } from '#lib/room/roster/roster-queries.ts';
import { buildRosterSlice } from '#lib/room/roster/slices.ts';
import { buildLeaderboard } from '#lib/room/voting/leaderboard.ts';
import {
  VOTE_FLOOD_LIMITS,
  MAX_HOSTS,
  MAX_ID_CHANGES,
  MAX_PAIRINGS,
  MAX_ROSTER_SIZE,
  MAX_STUDENTS,
  MAX_VOTES_PER_QUESTION,
} from '#lib/room/core/limits.ts';
import { countStudents, listActiveStudents } from '#lib/room/core/state.ts';
import { ASK_COMMAND, createTestRoom } from '#tests/support/room.ts';

const STUDENT_NAMES = ['Zoë', 'Ann', 'Bot', 'Bot 2'];

test('restores one removal without affecting the others', () => {
  const { room, sendCommand } = createTestRoom(STUDENT_NAMES);
  const listActiveNames = () => listActiveStudents(room).map(({ name }) => name);
  sendCommand({ type: 'remove', student: 3, includeLater: false });
  sendCommand({ type: 'remove', student: 2, includeLater: true });
  expect(listRemovals(buildRosterSlice(room))).toMatchObject([
    { first: { name: 'Ann' }, count: 2 },
    { first: { name: 'Bot' }, count: 1 },
  ]);
  sendCommand({ type: 'restore', student: 4, includeRemovedTogether: true });
  expect(listActiveNames()).toEqual(['Zoë', 'Ann', 'Bot 2']);
});

test('omits a removed student from the leaderboard, and does not let them vote or rejoin', () => {
  const { room, sendCommand } = createTestRoom();
  sendCommand(ASK_COMMAND);
  sendCommand({ type: 'vote', choice: 'update' }, 'first');
  sendCommand({ type: 'reveal' });
  sendCommand({ type: 'remove', student: 1, includeLater: false });
  expect(buildLeaderboard(room).topEntries).toEqual([]);
  sendCommand(ASK_COMMAND);
  sendCommand({ type: 'join', name: 'Again' }, 'first');
  expect(sendCommand({ type: 'vote', choice: 'update' }, 'first')).toHaveProperty('rejected', 'removed');
});

test('deduplicates a repeated join after the room is locked or ended', () => {
  const { sendCommand } = createTestRoom();
  for (const command of [{ type: 'lock', locked: true }, { type: 'end' }]) {
    sendCommand(command);
    expect(sendCommand({ type: 'join', name: 'first' }, 'first')).toBeNull();
  }
});

test("rejects a new student when the room is full, and still deduplicates an existing student's join", () => {
  const { room, sendCommand } = createTestRoom();
  while (room.students.length < MAX_STUDENTS) sendCommand({ type: 'join', name: 'Student' }, `token-${room.seq}`);
  expect(sendCommand({ type: 'join', name: 'Late' }, 'late')).toHaveProperty('rejected', 'room-full');
  expect(sendCommand({ type: 'join', name: 'Again' }, 'first')).toBeNull();
});

test('frees capacity when students are removed, up to the roster size limit', () => {
  const { room, sendCommand } = createTestRoom([]);
  const fillAndClearRoom = () => {
    while (!('rejected' in sendCommand({ type: 'join', name: 'Bot' }, `token-${room.seq}`)!));
    sendCommand({ type: 'remove', student: 1, includeLater: true });
    return room.students.length;
  };
  expect([fillAndClearRoom(), fillAndClearRoom(), fillAndClearRoom()]).toEqual([
    MAX_STUDENTS,
    MAX_ROSTER_SIZE,
    MAX_ROSTER_SIZE,
  ]);
});

test('rejects a restore that would exceed MAX_STUDENTS', () => {
  const { room, sendCommand } = createTestRoom();
  sendCommand({ type: 'remove', student: 1, includeLater: true });
  while (countStudents(room) < MAX_STUDENTS - 1) sendCommand({ type: 'join', name: 'Bot' }, `token-${room.seq}`);
  const restoreFirstStudent = (includeRemovedTogether: boolean) =>
    sendCommand({ type: 'restore', student: 1, includeRemovedTogether });
  expect(restoreFirstStudent(true)).toHaveProperty('rejected', 'room-full');
  expect(restoreFirstStudent(false)).toHaveProperty('type', 'restored');
  expect(countStudents(room)).toBe(MAX_STUDENTS);
});

test("limits each student's ID changes and votes, but always accepts the first vote of a round", () => {
  const { room, sendCommand } = createTestRoom();
  const countAccepted = (createCommand: (index: number) => object, token = 'first') =>
    Array.from({ length: 200 }, (_, index) => sendCommand(createCommand(index), token)).filter(
      (decision) => decision && !('rejected' in decision),
    ).length;
  const createVote = () => ({ type: 'vote', choice: 'keep' });
  sendCommand({ type: 'update-settings', change: { isForCredit: true } });
  expect(countAccepted((index) => ({ type: 'identify', studentId: `A${index}` }))).toBe(MAX_ID_CHANGES);

  sendCommand(ASK_COMMAND);
  expect(countAccepted(createVote)).toBe(MAX_VOTES_PER_QUESTION);
  for (const type of ['close', 'reopen']) sendCommand({ type });
  expect(countAccepted(createVote)).toBe(1);
  room.seq += VOTE_FLOOD_LIMITS.totalVotes;
  expect(countAccepted(createVote, 'second')).toBe(VOTE_FLOOD_LIMITS.votesPerStudent);
});

test('limits the pending pairing requests and the host devices', () => {
  const { room, sendCommand } = createTestRoom();
  for (let deviceIndex = 0; deviceIndex <= MAX_PAIRINGS; deviceIndex++)
    sendCommand({ type: 'request-pairing' }, `device-${deviceIndex}`);
  expect([room.pairings.size, room.devicesByCode.size, room.pairings.has('device-0')]).toEqual([
    MAX_PAIRINGS,
    MAX_PAIRINGS,
    false,
  ]);
  const decisions = [...room.pairings.values()].slice(0, MAX_HOSTS).map((code) => sendCommand({ type: 'pair', code }));
  expect([room.hosts.size, decisions.at(-1)]).toMatchObject([MAX_HOSTS, { rejected: 'too-many' }]);
});

test('searches the roster by accent-insensitive name or by number', () => {
  const { room, sendCommand } = createTestRoom(STUDENT_NAMES);
  sendCommand({ type: 'remove', student: 3, includeLater: false });
  const searchStudentNumbers = (query: string) =>
    searchRoster(buildRosterSlice(room), query).map(({ number }) => number);
  expect([
    searchStudentNumbers(' ZOE'),
    searchStudentNumbers('4'),
    searchStudentNumbers('bot'),
    searchStudentNumbers('2, bot'),
    searchStudentNumbers(''),
  ]).toEqual([[1], [4], [4, 3], [4], [1, 2, 4, 3]]);
});

test('starts a bulk removal at the latest burst of joins, or else at the last student to join', () => {
  const findBurstStart = (joinTimes: number[]) =>
    findLatestJoinBurstStart(
      joinTimes.map((joinedAt, index) => ({
        number: index + 1,
        joinedAt,
        name: '',
      })),
    );
  const createJoinBurst = (startMs: number) => Array.from({ length: 50 }, (_, index) => startMs + 10 * index);
  expect(findBurstStart([...createJoinBurst(0), 30_000, ...createJoinBurst(60_000), 90_000])).toBe(52);
  expect(findBurstStart(createJoinBurst(0))).toBe(50);
  expect(
    findBurstStart([...createJoinBurst(0), ...createJoinBurst(0).map((offsetMs) => 600_000 + 20 * offsetMs)]),
  ).toBe(51);
});
