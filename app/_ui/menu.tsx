// A button that discloses a panel of ordinary controls. It does not use the Popover API, which Safari 16.4 lacks.
import type { LucideIcon } from 'lucide-react';
import { type ComponentProps, type ReactNode, useEffect, useId, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { Button } from './button.tsx';

const ITEM_SELECTOR = '[data-menu-item]:not(:disabled)';
const ITEM_OFFSETS_BY_KEY: Partial<Record<string, number>> = { ArrowDown: 1, ArrowUp: -1 };

/** The panel opens above the button. Escape, a click elsewhere, a click on an item and a page's shortcut all close it. */
export function Menu({ label, children }: { label: string; children: ReactNode }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const panelId = useId();
  const buttonRef = useRef<HTMLButtonElement>(null);
  const panelRef = useRef<HTMLDivElement>(null);

  useEffect(() => {
    const [button, panel] = [buttonRef.current, panelRef.current];
    if (!isOpen || !button || !panel) return undefined;

    const restoreFocus = (): void => {
      if (panel.contains(document.activeElement)) button.focus();
    };
    const closeMenu = (): void => {
      restoreFocus();
      setOpen(false);
    };
    const closeIfOutside = ({ target }: Event): void => {
      if (target instanceof Node && !panel.contains(target) && !button.contains(target)) setOpen(false);
    };
    const handleKeyDown = (event: KeyboardEvent): void => {
      if (event.key === 'Escape') closeMenu();
      else if (!handleItemKey(event, panel)) return;
      event.stopPropagation();
    };

    const abortController = new AbortController();
    const { signal } = abortController;
    window.addEventListener('pointerdown', closeIfOutside, { signal });
    window.addEventListener('focusin', closeIfOutside, { signal });
    window.addEventListener('keydown', handleKeyDown, { capture: true, signal });
    // A shortcut's listener was added earlier, so it has already prevented the default action of its key.
    window.addEventListener('keydown', (event) => event.defaultPrevented && closeMenu(), { signal });
    // The focus moves before an item opens its dialog, so that the dialog returns it to the button.
    window.addEventListener('click', (event) => isItemEvent(event) && restoreFocus(), { capture: true, signal });
    window.addEventListener('click', (event) => isItemEvent(event) && setOpen(false), { signal });
    return () => abortController.abort();
  }, [isOpen]);

  function toggleMenu(isKeyboardClick: boolean): void {
    flushSync(() => setOpen(!isOpen));
    if (isKeyboardClick) panelRef.current?.querySelector<HTMLElement>(ITEM_SELECTOR)?.focus();
  }

  return (
    <>
      <Button
        ref={buttonRef}
        variant="ghost"
        aria-expanded={isOpen}
        aria-controls={isOpen ? panelId : undefined}
        className="aria-expanded:bg-accent-soft aria-expanded:text-foreground"
        onClick={({ detail }) => toggleMenu(detail === 0)}
      >
        {label}
      </Button>
      {isOpen && (
        <div
          ref={panelRef}
          id={panelId}
          role="group"
          aria-label={label}
          className="absolute right-3 bottom-full z-10 mb-2 grid max-h-[80dvh] gap-x-4 gap-y-3 overflow-y-auto rounded-2xl border border-subtle bg-card p-3 text-base shadow-2xl sm:grid-cols-2"
        >
          {children}
        </div>
      )}
    </>
  );
}

function isItemEvent({ target }: Event): boolean {
  return target instanceof Element && target.closest(ITEM_SELECTOR) !== null;
}

/** Moves the focus between the items of `panel`. Returns whether the key of `event` operates the focused item. */
function handleItemKey(event: KeyboardEvent, panel: HTMLElement): boolean {
  const items = [...panel.querySelectorAll<HTMLElement>(ITEM_SELECTOR)];
  const index = items.findIndex((item) => item === event.target);
  if (index < 0) return false;
  const offset = ITEM_OFFSETS_BY_KEY[event.key];
  if (!offset) return event.key === ' ' && !items[index]?.matches('[data-discards-run=true]');
  event.preventDefault();
  items.at((index + offset) % items.length)?.focus();
  return true;
}

export function MenuSection({ title, children }: { title: string; children: ReactNode }): ReactNode {
  const titleId = useId();
  return (
    <div role="group" aria-labelledby={titleId} className="flex min-w-60 flex-col">
      <span id={titleId} className="mx-2 mb-1 border-b border-divider pb-1 text-muted">
        {title}
      </span>
      {children}
    </div>
  );
}

interface MenuItemProps {
  icon: LucideIcon;
  /** The key that has the same effect. */
  shortcutKey?: string;
  children: ReactNode;
}

export const MENU_ROW_CLASS_NAME = 'flex min-h-9 items-center gap-2 rounded-lg px-2 font-medium whitespace-nowrap';
const ITEM_CLASS_NAME = `${MENU_ROW_CLASS_NAME} cursor-pointer aria-pressed:bg-accent-soft hover:not-disabled:bg-accent-soft disabled:cursor-default disabled:opacity-40`;

export function MenuItem({
  icon: Icon,
  shortcutKey,
  children,
  ...props
}: MenuItemProps & ComponentProps<'button'>): ReactNode {
  return (
    <button type="button" data-menu-item aria-keyshortcuts={shortcutKey} className={ITEM_CLASS_NAME} {...props}>
      <Icon className="size-5 text-muted" />
      {children}
      {shortcutKey && (
        <kbd aria-hidden className="ml-auto w-6 font-sans text-muted">
          {shortcutKey}
        </kbd>
      )}
    </button>
  );
}

/** Opens `href` in a new tab. */
export function MenuLink({ icon: Icon, href, children }: MenuItemProps & { href: string }): ReactNode {
  return (
    <a data-menu-item href={href} target="_blank" className={ITEM_CLASS_NAME}>
      <Icon className="size-5 text-muted" />
      {children}
    </a>
  );
}
