// The access policy: every decision of who may do what is a call to `authorize`.
import { type Rejection, createRejection } from '../rejection.ts';
import { type Principal, type Role, type RoomMembers, getRoles } from './principal.ts';

interface Rule {
  /** Any one of these roles grants the permission. */
  roles: Role[];
  rejection: Rejection;
}

const HOSTS_ONLY: Rule = {
  roles: ['host'],
  rejection: createRejection('not-host', 'Only the instructor can do that.'),
};
const NOT_JOINED = createRejection('not-joined', 'Join the room first.');
const ANYONE: Rule = { roles: ['anyone'], rejection: createRejection('bad-message', 'That needs a token.') };
const STUDENT_REMOVED = createRejection('removed', 'The instructor has removed you from this room.');

const POLICY = {
  /** Receive what the projector shows. */
  'view-room': ANYONE,
  'read-own-answers': ANYONE,
  'join-room': { roles: ['browser'], rejection: createRejection('bad-message', 'Joining needs a token.') },
  'request-pairing': { roles: ['browser'], rejection: createRejection('bad-message', 'Pairing needs a token.') },
  'set-own-id': { roles: ['student'], rejection: NOT_JOINED },
  'cast-vote': { roles: ['student'], rejection: createRejection('not-joined', 'Join the room before you vote.') },
  /** Connect to a room that is at its subscriber limit, or from an address that is over its wrong-code quota. */
  'bypass-admission-limits': { roles: ['student', 'host'], rejection: NOT_JOINED },
  /** Send messages of a host's size and rate, which are committed without a batch delay. */
  'use-host-limits': HOSTS_ONLY,
  'view-stage': {
    roles: ['host'],
    rejection: createRejection('not-host', 'This browser is not one of the room’s hosts.'),
  },
  /** Receive the console's slices, which include names and correct answers. */
  'view-console': HOSTS_ONLY,
  'run-room': HOSTS_ONLY,
  'manage-hosts': HOSTS_ONLY,
  'read-records': HOSTS_ONLY,
  'adjust-grades': HOSTS_ONLY,
  /** A room's plan contains speaker notes and correct answers. */
  'copy-room': {
    roles: ['host'],
    rejection: createRejection('not-host', 'Only a browser that hosted that room can teach it again.'),
  },
  'create-room': {
    roles: ['room-creator'],
    rejection: createRejection('no-password', 'Starting a room from here requires the instructor password.'),
  },
} satisfies Record<string, Rule>;

export type Permission = keyof typeof POLICY;

/** Returns null if `principal` has `permission` in `room`, or else the rejection to send. */
export function authorize(principal: Principal, permission: Permission, room?: RoomMembers): Rejection | null {
  const { roles, rejection }: Rule = POLICY[permission];
  const heldRoles = getRoles(principal, room);
  if (roles.some((role) => heldRoles[role])) return null;
  return roles.includes('student') && heldRoles['removed-student'] ? STUDENT_REMOVED : rejection;
}

export function isAuthorized(principal: Principal, permission: Permission, room?: RoomMembers): boolean {
  return authorize(principal, permission, room) === null;
}
