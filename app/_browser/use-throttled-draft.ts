import { useEffect, useRef, useState } from 'react';

/** Each change by a host is an event that every page receives, so a drag sends at most four a second. */
const COMMIT_INTERVAL_MS = 250;

/**
 * For a value that changes on every frame of a drag. Returns the latest value, and a function that sets it. `onCommit`
 * receives the first value at once, then the latest once per `COMMIT_INTERVAL_MS` until it has received the last or the
 * component unmounts. The returned value is null again after an interval without a change, or after `discardDraft`.
 */
export function useThrottledDraft<T>(
  onCommit: (value: T) => void,
): [draft: T | null, setValue: (value: T) => void, discardDraft: () => void] {
  const [draft, setDraft] = useState<T | null>(null);
  const throttleRef = useRef<{ timer?: ReturnType<typeof setTimeout>; pendingCommit?: () => void }>({});
  useEffect(() => {
    const throttle = throttleRef.current;
    return () => clearTimeout(throttle.timer);
  }, []);

  function commitPendingValue(): void {
    const throttle = throttleRef.current;
    const { pendingCommit } = throttle;
    throttle.pendingCommit = undefined;
    throttle.timer = pendingCommit && setTimeout(commitPendingValue, COMMIT_INTERVAL_MS);
    if (pendingCommit) pendingCommit();
    else setDraft(null);
  }

  function setValue(value: T): void {
    setDraft(value);
    throttleRef.current.pendingCommit = () => onCommit(value);
    if (throttleRef.current.timer === undefined) commitPendingValue();
  }

  function discardDraft(): void {
    throttleRef.current.pendingCommit = undefined;
    setDraft(null);
  }
  return [draft, setValue, discardDraft];
}
