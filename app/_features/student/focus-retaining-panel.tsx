import { type ReactNode, useEffect, useRef } from 'react';

/** Takes the focus when its focused descendant is disabled or removed, as happens when a question ends. */
export function FocusRetainingPanel({ className, children }: { className: string; children: ReactNode }): ReactNode {
  const panelRef = useRef<HTMLElement>(null);
  const lastFocusedRef = useRef<Element>(null);

  useEffect(() => {
    const lastFocusedElement = lastFocusedRef.current;
    if (!lastFocusedElement || (lastFocusedElement.isConnected && !lastFocusedElement.matches(':disabled'))) return;
    lastFocusedRef.current = null;
    const { activeElement, body } = document;
    if (activeElement === body || activeElement === lastFocusedElement)
      panelRef.current?.focus({ preventScroll: true });
  });

  return (
    // eslint-disable-next-line jsx-a11y-x/no-static-element-interactions -- `onFocus` only records the focused descendant
    <section
      ref={panelRef}
      tabIndex={-1}
      onFocus={({ target }) => (lastFocusedRef.current = target)}
      className={className}
    >
      {children}
    </section>
  );
}
