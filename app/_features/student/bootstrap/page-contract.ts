// What the bootstrap script and the React components share. They are separate bundles.
import type { StudentSession } from '#lib/client/student-session.ts';

declare global {
  interface Window {
    /** Null if the URL has no valid room code. */
    studentSession: StudentSession | null;
  }
}

export const JOIN_FORM_ID = 'join-form';
export const PLACEHOLDER_ID = 'loading-placeholder';
/** Dispatched on `window` once React has rendered the session's state. */
export const HYDRATED_EVENT = 'hydrated';
