import { useSyncExternalStore } from 'react';
import type { StudentSessionState } from '#lib/client/student-session.ts';

const subscribeToSession = (onChange: () => void): (() => void) =>
  window.studentSession?.store.subscribe(onChange) ?? (() => undefined);

/** Returns the state of the session that the bootstrap script opened. It is undefined before hydration, and null without one. */
export function useStudentSession(): StudentSessionState | null | undefined {
  return useSyncExternalStore(
    subscribeToSession,
    () => window.studentSession?.store.getState() ?? null,
    () => undefined,
  );
}
