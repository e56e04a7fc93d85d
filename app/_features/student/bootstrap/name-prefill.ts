import { generateAlias } from '#lib/room/roster/names.ts';
import { generateRandomInt } from '#app/_browser/random.ts';
import { selectOnFocusingClick } from '#app/_browser/select-on-click.ts';

/**
 * The name field of the prerendered HTML, until React has hydrated it. If a translator has changed that HTML before
 * hydration, React discards it and renders a new field.
 */
let prerenderedField =
  typeof document === 'undefined' ? null : document.querySelector<HTMLInputElement>('input[name=name]');

/**
 * Fills `field` with a generated name, unless it has a value or the focus. Focusing selects the text, so typing
 * replaces it.
 */
export function prefillName(field: HTMLInputElement | null): void {
  if (!field) return;
  if (prerenderedField && prerenderedField !== field) field.value = prerenderedField.value;
  prerenderedField = null;
  if (document.activeElement !== field) field.value ||= generateAlias(generateRandomInt);
  field.onfocus = () => field.select();
  field.onmousedown = selectOnFocusingClick;
}
