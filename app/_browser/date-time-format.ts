/** Formats `timestamp` in the browser's locale and time zone. */
export function formatDateTime(timestamp: number, dateStyle: 'medium' | 'long' = 'medium'): string {
  return new Date(timestamp).toLocaleString([], { dateStyle, timeStyle: 'short' });
}

/** Includes the seconds, which distinguish the joins of one burst. */
export function formatTimeOfDay(timestamp: number): string {
  return new Date(timestamp).toLocaleTimeString([], { timeStyle: 'medium' });
}
