type RejectionCode =
  | 'bad-file'
  | 'bad-message'
  | 'bad-name'
  | 'bad-options'
  | 'bad-pairing-code'
  | 'bad-password'
  | 'cannot-ask'
  | 'damaged'
  | 'no-password'
  | 'no-student'
  | 'no-stop'
  | 'no-room'
  | 'outdated'
  | 'not-host'
  | 'not-joined'
  | 'removed'
  | 'room-full'
  | 'room-locked'
  | 'room-ended'
  | 'stale'
  | 'run-over'
  | 'at-start'
  | 'vote-open'
  | 'no-vote'
  | 'too-large'
  | 'too-late'
  | 'too-many'
  | 'unavailable';

/**
 * An expected failure: a machine-readable code in `rejected`, and a user-facing `message`. Only `unavailable` is
 * retryable.
 */
export interface Rejection {
  rejected: RejectionCode;
  message: string;
}

export function createRejection(code: RejectionCode, message: string): Rejection {
  return { rejected: code, message };
}

export function isRejection(value: unknown): value is Rejection {
  return typeof value === 'object' && value !== null && 'rejected' in value;
}
