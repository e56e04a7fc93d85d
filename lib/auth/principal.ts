// Who is asking, and the roles that follow from it.

/** What a request has proved about its sender. Only server/auth creates one from a request. */
export interface Principal {
  /** The hash of the browser's token, or null if it sent none. */
  token: string | null;
  /** Whether the request came from the server's own machine, or carried the instructor password. */
  isRoomCreator?: boolean;
}

/** The part of a room's state that gives a token its roles. */
export interface RoomMembers {
  hosts: ReadonlyMap<string, unknown>;
  studentsByToken: ReadonlyMap<string, { number: number }>;
  removedStudents: ReadonlyMap<number, unknown>;
}

export type Role = 'anyone' | 'browser' | 'student' | 'removed-student' | 'host' | 'room-creator';

/**
 * Returns whether the principal holds each role. It may hold several. Roles are derived on each check and never cached,
 * so a pairing, a revocation or a removal takes effect with its event.
 */
export function getRoles({ token, isRoomCreator }: Principal, room?: RoomMembers): Record<Role, boolean | undefined> {
  const student = token === null ? undefined : room?.studentsByToken.get(token);
  const isRemoved = student && room?.removedStudents.has(student.number);
  return {
    anyone: true,
    browser: token !== null,
    student: student && !isRemoved,
    'removed-student': isRemoved,
    host: token !== null && room?.hosts.has(token),
    'room-creator': isRoomCreator,
  };
}
