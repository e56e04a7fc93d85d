// Inlined in the student page's HTML. It opens the page's session and handles the join form, so neither waits for React
// to download. React only subscribes to the session.
import { connectStudent } from '#lib/client/student-client.ts';
import { openStudentSession, type StudentSessionState } from '#lib/client/student-session.ts';
import { isRejection } from '#lib/rejection.ts';
import { parseCode } from '#lib/room/core/room-code.ts';
import { superviseConnection } from '#app/_browser/connection-supervisor.ts';
import { browserDevice } from '#app/_browser/device.ts';
import { createTransport } from '#app/_browser/transport.ts';
import { scheduleReload } from '#app/_browser/reload.ts';
import { prefillName } from './name-prefill.ts';
import { HYDRATED_EVENT, JOIN_FORM_ID, PLACEHOLDER_ID } from './page-contract.ts';

const code = parseCode(location.pathname);
const session = code
  ? openStudentSession(browserDevice, code, () =>
      superviseConnection(connectStudent(createTransport, browserDevice, code)),
    )
  : null;
window.studentSession = session;

const findField = (name: string): HTMLInputElement | null => document.querySelector(`#${JOIN_FORM_ID} [name=${name}]`);

document.addEventListener('submit', (event) => {
  if (event.target !== document.getElementById(JOIN_FORM_ID)) return;
  event.preventDefault();
  void session?.joinRoom(findField('name')?.value ?? '', findField('studentId')?.value);
});
window.addEventListener('storage', () => session?.syncProfile());
// A frozen or cached page receives no storage event.
document.addEventListener('visibilitychange', () => session?.syncProfile());

// The rest of this script applies only until hydration.
const rootDataset = document.documentElement.dataset;
rootDataset.loading = 'form';

/** Returns null while the join form should stay visible. */
function getPlaceholderHeading(state: StudentSessionState): string | null {
  const { connectionStatus, slices, isReturning, joinAttempt } = state;
  if (!joinAttempt) return isReturning ? 'Connecting…' : null;
  if (isRejection(connectionStatus)) return connectionStatus.message;
  return slices?.studentInfo ? 'You’re in' : (joinAttempt.rejection?.message ?? 'Joining…');
}

function renderPlaceholder(): void {
  const placeholder = document.getElementById(PLACEHOLDER_ID);
  const headingElement = placeholder?.querySelector('h1');
  const heading = session && getPlaceholderHeading(session.store.getState());
  if (!placeholder || !headingElement) return;
  rootDataset.loading = heading ? 'placeholder' : 'form';
  placeholder.hidden = !heading;
  // A screen reader would announce unchanged text again.
  if (heading && heading !== headingElement.textContent) headingElement.textContent = heading;
}

/** Polls on animation frames, which begin once the form is parsed and styled, long before `DOMContentLoaded`. */
function prepareForm(): void {
  if (!rootDataset.loading) return;
  if (document.querySelector(`#${PLACEHOLDER_ID} h1`)) {
    prefillName(findField('name'));
    renderPlaceholder();
  } else requestAnimationFrame(prepareForm);
}

/** If any script fails to load, the page never hydrates. */
function reloadOnScriptError({ target }: Event): void {
  if (rootDataset.loading && target instanceof HTMLScriptElement) scheduleReload();
}

requestAnimationFrame(prepareForm);
session?.store.subscribe(renderPlaceholder);
window.addEventListener('error', reloadOnScriptError, { capture: true });
window.addEventListener(HYDRATED_EVENT, () => {
  document.getElementById(PLACEHOLDER_ID)?.remove();
  delete rootDataset.loading;
});
