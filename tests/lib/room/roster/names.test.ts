import { expect, test } from 'vitest';
import { createRandomBelow } from '#lib/perceptron/random.ts';
import { cloneRoom } from '#lib/room/core/clone-room.ts';
import { generateAlias, parseName } from '#lib/room/roster/names.ts';
import { buildStudentInfoSlice } from '#lib/room/core/private-slices.ts';
import { replayEvents } from '#lib/room/core/replay.ts';
import { createTestRoom } from '#tests/support/room.ts';

test.each(['<b>Otter</b>', '=1+1', 'שועל', '🦊'.repeat(40)])('preserves the name %j', (name) => {
  expect(parseName(name)).toBe(name);
});

test('normalizes whitespace in a name, and rejects an empty or overlong name', () => {
  expect(parseName('  Calm\0\n Otter ')).toBe('Calm Otter');
  for (const name of ['', ' \t', '\u200b', 'x'.repeat(41)])
    expect(parseName(name)).toHaveProperty('rejected', 'bad-name');
});

test("uses a generated name as the student's alias, with a numeric suffix for a duplicate", () => {
  const { room, sendCommand } = createTestRoom([]);
  sendCommand({ type: 'join', name: 'Brave Otter' }, 'first');
  sendCommand({ type: 'join', name: 'Brave Otter' }, 'second');
  expect(buildStudentInfoSlice(room, 'first')).toMatchObject({ name: 'Brave Otter', alias: 'Brave Otter' });
  expect(buildStudentInfoSlice(room, 'second')).toMatchObject({
    name: 'Brave Otter 2',
    alias: 'Brave Otter 2',
  });
});

test.for(['Student A', 'Brave Otter 2', 'Brave Otter!', 'Brave Student'])(
  'preserves the custom name %s, and assigns a different alias',
  (name) => {
    const [student] = createTestRoom([name]).room.students;
    expect(student!.name).toBe(name);
    expect(student!.alias).toMatch(/^[A-Z][a-z]+ [A-Z][a-z]+$/);
    expect(student!.alias).not.toBe(name);
  },
);

test('assigns unique aliases to students with generated names, students with custom names and simulated students', () => {
  const { room, eventLog, sendCommand } = createTestRoom([], { rehearsal: true });
  const randomBelow = createRandomBelow(7);
  while (room.students.length < 5000) {
    const token = `student ${room.students.length}`;
    sendCommand({ type: 'join', name: randomBelow(2) ? generateAlias(randomBelow) : token }, token);
  }
  const aliases = room.students.map(({ alias }) => alias);
  expect(new Set(aliases).size).toBe(5000);
  expect(aliases.filter((alias) => !/^[A-Z]\w+ [A-Z]\w+( \d+)?$/.test(alias))).toEqual([]);
  expect(cloneRoom(replayEvents(eventLog)).aliasCounts).toEqual(room.aliasCounts);
});
