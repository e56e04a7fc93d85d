/** Matches `/CODE` and its views. A slightly malformed code matches too, so that the page can explain the error. */
const ROOM_PATH_PATTERN = /^\/(?:[a-z\d][- ]?){6}(\/(?:stage|screen|console))?\/?$/i;

/** Returns the path of the page that serves the decoded `path`, or null if `path` is not a room's. */
export function rewriteRoomPath(path: string): string | null {
  const match = ROOM_PATH_PATTERN.exec(path.normalize('NFKC'));
  return match && `/room${match[1]?.toLowerCase() ?? ''}`;
}
