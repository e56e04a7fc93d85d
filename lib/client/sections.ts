// Marks rooms that this browser has hosted as sections of one lecture.
import type { Visit } from '../formats/browser-storage/visits.ts';
import { normalizeLectureKey } from '../grading/adjustments.ts';
import { isRejection, type Rejection, createRejection } from '../rejection.ts';
import type { Device } from './device.ts';
import { sendQuery, runWithHostConnection } from './records.ts';
import type { TransportFactory } from './transport.ts';

/** Fetches the lecture key of room `code`, or null if it has none. */
export function fetchLectureKey(
  createTransport: TransportFactory,
  device: Device,
  code: string,
): Promise<string | null | Rejection> {
  return runWithHostConnection(createTransport, device, code, (connection) =>
    sendQuery(connection, { type: 'lecture-key' }),
  );
}

/** Reading a room's key makes the server load that room, so the search for sections is bounded. */
export const MAX_SEARCHED_ROOMS = 12;

/**
 * Returns the codes of the rooms that have `lectureKey`. Searches the `MAX_SEARCHED_ROOMS` of `rooms` that were opened
 * closest in time to room `code`.
 */
export async function findOtherSections(
  rooms: readonly Pick<Visit, 'code' | 'timestamp'>[],
  code: string,
  lectureKey: string,
  fetchKey: (code: string) => Promise<string | null | Rejection>,
): Promise<string[]> {
  const openedAt = rooms.find((room) => room.code === code)?.timestamp;
  if (openedAt === undefined) return [];
  const nearestRooms = rooms
    .filter((room) => room.code !== code)
    .sort((left, right) => Math.abs(left.timestamp - openedAt) - Math.abs(right.timestamp - openedAt))
    .slice(0, MAX_SEARCHED_ROOMS);

  const codes: string[] = [];
  for (const room of nearestRooms) {
    const key = await fetchKey(room.code);
    if (typeof key === 'string' && normalizeLectureKey(key) === normalizeLectureKey(lectureKey)) codes.push(room.code);
  }
  return codes;
}

/**
 * Assigns one lecture key to every room in `codes`. If `inputKey` is blank, uses the single key already in use among
 * them, or else a key that contains the first room's code, which cannot collide with another lecture's.
 */
export async function markSections(
  createTransport: TransportFactory,
  device: Device,
  codes: readonly string[],
  inputKey: string,
): Promise<Rejection | null> {
  if (codes.length < 2) return createRejection('bad-options', 'Tick at least two rooms.');

  // Read every room first, so that a deleted room or a revoked device fails before any room is changed.
  const keysInUse = new Map<string, string>();
  for (const code of codes) {
    const key = await fetchLectureKey(createTransport, device, code);
    if (isRejection(key)) return prefixRoomCode(code, key);
    if (key !== null) keysInUse.set(normalizeLectureKey(key), key);
  }
  const keys = inputKey.trim() === '' ? [...keysInUse.values()] : [inputKey];
  if (keys.length > 1) {
    const keyList = keys.map((key) => `“${key}”`).join(', ');
    return createRejection(
      'bad-options',
      `These rooms belong to different lectures: ${keyList}. Type a key to join them.`,
    );
  }

  const adjustment = { type: 'set-lecture', lectureKey: keys[0] ?? `Lecture ${codes[0] ?? ''}` } as const;
  for (const code of codes) {
    const rejection = await runWithHostConnection(createTransport, device, code, (connection) =>
      connection.sendCommand({ type: 'adjust', adjustment }),
    );
    if (rejection) return prefixRoomCode(code, rejection);
  }
  return null;
}

export function prefixRoomCode(code: string, rejection: Rejection): Rejection {
  return createRejection(rejection.rejected, `Room ${code}: ${rejection.message}`);
}
