/**
 * A `mousedown` handler that selects the text of an input when the click focuses it. A selection made on `focus` alone
 * is not enough, because WebKit collapses it in the default action of `mouseup`.
 */
export function selectOnFocusingClick({ currentTarget: input }: Pick<Event, 'currentTarget'>): void {
  if (!(input instanceof HTMLInputElement) || document.activeElement === input) return;
  const handleMouseUp = (event: Event): void => {
    if (event.target !== input) return;
    event.preventDefault();
    input.select();
  };
  window.addEventListener('mouseup', handleMouseUp, { once: true });
}
