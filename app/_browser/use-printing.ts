import { useEffect, useState } from 'react';
import { flushSync } from 'react-dom';
import { useEventListener } from './use-event-listener.ts';

/**
 * True while the page is being printed. The update is flushed synchronously in `beforeprint`, so that the printout
 * includes it.
 */
export function usePrinting(): boolean {
  const [isPrinting, setPrinting] = useState(false);
  useEventListener('beforeprint', () => flushSync(() => setPrinting(true)));
  useEventListener('afterprint', () => setPrinting(false));
  useEffect(() => {
    const mediaQuery = matchMedia('print');
    mediaQuery.onchange = ({ matches }) => setPrinting(matches);
    return () => {
      mediaQuery.onchange = null;
    };
  }, []);
  return isPrinting;
}
