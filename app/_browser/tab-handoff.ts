// Passes values that `localStorage` rejected to the next page of this site, in `window.name`. The name is set
// only for a same-origin navigation and is cleared on load, because a later site in the tab could read it.
import { getFields, parseJson } from '#lib/formats/browser-storage/stored-value.ts';
import { canStoreText, hasUnstoredToken, STORAGE_KEY_PREFIX, unstoredValues } from './device.ts';

/** Matches the pages that import this module, through `StartRoomButton`, and therefore clear `window.name`. */
const RECEIVING_PATH_PATTERN = /^\/(\w+\/(stage|console))?$/;

let isHandingOff = false;

/** Navigates to `path`, which must match `RECEIVING_PATH_PATTERN`, and passes it `unstoredValues`. */
export function navigateWithHandoff(path: string, target: '_self' | '_blank' = '_self'): void {
  const windowName =
    unstoredValues.size > 0 ? STORAGE_KEY_PREFIX + JSON.stringify(Object.fromEntries(unstoredValues)) : '';
  if (target === '_blank') {
    window.open(path, windowName);
    return;
  }
  isHandingOff = true;
  window.name = windowName;
  location.assign(path);
}

function receiveValues(): void {
  const windowName = window.name;
  if (!windowName.startsWith(STORAGE_KEY_PREFIX)) return;
  window.name = '';
  // Any site can set the name of a window that it opens, so the values are ignored when `localStorage` works.
  if (canStoreText(windowName)) return;
  for (const [key, value] of Object.entries(getFields(parseJson(windowName.slice(STORAGE_KEY_PREFIX.length))))) {
    if (value === null || typeof value === 'string') unstoredValues.set(key, value);
  }
}

function handleLinkClick(event: MouseEvent): void {
  const link = event.target instanceof Element ? event.target.closest('a') : null;
  if (!link || !hasUnstoredToken() || event.defaultPrevented) return;
  if (link.origin !== location.origin || !RECEIVING_PATH_PATTERN.test(link.pathname)) return;
  event.preventDefault();
  const shouldOpenTab = link.target === '_blank' || event.ctrlKey || event.metaKey || event.shiftKey;
  navigateWithHandoff(link.href, shouldOpenTab ? '_blank' : '_self');
}

// Runs on import, so that the values are available before the page first reads storage. There is no `window` during the
// build.
if (typeof window !== 'undefined') {
  receiveValues();
  document.addEventListener('click', handleLinkClick);
  window.addEventListener('pageshow', () => (isHandingOff = false));
  window.addEventListener('beforeunload', (event) => {
    if (hasUnstoredToken() && !isHandingOff) event.preventDefault();
  });
}
