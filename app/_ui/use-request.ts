import { useRef, useState } from 'react';
import { createRejection, isRejection, type Rejection } from '#lib/rejection.ts';

/** `isPending` and `error` describe the latest request. */
interface RequestTracker {
  isPending: boolean;
  error: string | null;
  /** Calls `onSuccess` unless `request` fails. `isLatest` is false if a later request or a reset has superseded it. */
  trackRequest: <Result>(
    request: Promise<Result | Rejection>,
    onSuccess?: (result: Result, isLatest: boolean) => void,
  ) => void;
  resetRequest: () => void;
}

const IDLE_STATE = { isPending: false, error: null };

/** Tracks a control's requests. `failureMessage` is the error for one that throws, as a failed dynamic import does. */
export function useRequest(failureMessage = 'The server did not answer. Try again.'): RequestTracker {
  const [state, setState] = useState<Pick<RequestTracker, 'isPending' | 'error'>>(IDLE_STATE);
  const latestRequestRef = useRef<Promise<unknown>>(null);
  return {
    ...state,
    trackRequest(request, onSuccess) {
      latestRequestRef.current = request;
      setState({ isPending: true, error: null });
      void request
        .catch(() => createRejection('unavailable', failureMessage))
        .then((result) => {
          const isLatest = latestRequestRef.current === request;
          if (isLatest) setState({ isPending: false, error: isRejection(result) ? result.message : null });
          if (!isRejection(result)) onSuccess?.(result, isLatest);
        });
    },
    resetRequest() {
      latestRequestRef.current = null;
      setState(IDLE_STATE);
    },
  };
}
