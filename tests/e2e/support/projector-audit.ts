// The size rules of a projected page. It has no imports, so that any browser's driver can evaluate it.

/**
 * Runs in the page, and returns a description of each violation of the size rules, which are given for 1080p and scaled
 * by the root font size. It also reports text that is off screen, clipped, or overlapping other text.
 */
export function auditProjectedPage(): string[] {
  const MIN_SIZES_PX = { control: 24, tick: 24, text: 32, question: 44 };
  const scale = parseFloat(getComputedStyle(document.documentElement).fontSize) / 24;
  const isWidescreen = innerWidth / innerHeight > 1.7;
  const violations = new Set<string>();
  const boxes: { text: string; rect: DOMRect; element: Element }[] = [];

  function listAncestors(element: Element | null): Element[] {
    return element ? [element, ...listAncestors(element.parentElement)] : [];
  }

  function classifyText(element: Element, text: string): keyof typeof MIN_SIZES_PX {
    if (element.closest('[data-tick-label]') && /^[\d\s.,−×⁻⁰¹²³⁴-⁹e%kM]+$/.test(text)) return 'tick';
    if (element.closest('[data-question], [data-arithmetic]')) return 'question';
    return element.closest('button, select, a, label') ? 'control' : 'text';
  }

  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const element = node.parentElement!;
    const text = node.textContent!.trim();
    if (!text || element.closest('script, style, title, option, .sr-only, dialog')) continue;
    const ancestorStyles = listAncestors(element).map((ancestor) => [ancestor, getComputedStyle(ancestor)] as const);
    if (ancestorStyles.some(([, style]) => style.visibility === 'hidden' || style.opacity === '0')) continue;
    const range = document.createRange();
    range.selectNodeContents(node);
    const rects = [...range.getClientRects()].filter(({ width }) => width > 1);
    if (rects.length === 0) continue;

    const matrix = element instanceof SVGGraphicsElement ? element.getScreenCTM() : null;
    const fontSize = parseFloat(getComputedStyle(element).fontSize) * (matrix ? Math.hypot(matrix.a, matrix.b) : 1);
    const category = classifyText(element, text);
    // A 4:3 projector's control bar is narrower, and uses smaller text.
    if ((isWidescreen || category !== 'control') && fontSize < MIN_SIZES_PX[category] * scale - 0.01)
      violations.add(`${category} of ${(fontSize / scale).toFixed(1)} px: ${text}`);

    const clippingAncestors = ancestorStyles.filter(([, style]) => style.overflowX !== 'visible');
    // A long table scrolls, so its rows are expected to leave their container.
    if (element.closest('table, [role=table]') && clippingAncestors.some(([, style]) => style.overflowY === 'auto'))
      continue;
    for (const { left, right, top, bottom } of rects) {
      // A text box includes the font's leading, which neighbouring lines may share.
      const inset = (bottom - top) * 0.22;
      const rect = new DOMRect(left + 1, top + inset, right - left - 2, bottom - top - 2 * inset);
      const bounds = clippingAncestors.map(([ancestor]) => ancestor.getBoundingClientRect());
      bounds.push(new DOMRect(0, 0, innerWidth, innerHeight));
      if (bounds.some((b) => rect.left < b.left || rect.right > b.right || rect.top < b.top || rect.bottom > b.bottom))
        violations.add(`clipped: ${text}`);
      for (const other of boxes) {
        // Firefox includes the stroke in the box of SVG text, so the adjacent text nodes of one label intersect.
        if (other.element === element && element instanceof SVGElement) continue;
        const overlapWidth = Math.min(rect.right, other.rect.right) - Math.max(rect.left, other.rect.left);
        const overlapHeight = Math.min(rect.bottom, other.rect.bottom) - Math.max(rect.top, other.rect.top);
        if (overlapWidth > 1 && overlapHeight > 1) violations.add(`overlap: ${other.text} / ${text}`);
      }
      boxes.push({ text, rect, element });
    }
  }

  for (const element of document.querySelectorAll('html, header, main, main > div, section, nav')) {
    if (element.scrollHeight > element.clientHeight + 1 || element.scrollWidth > element.clientWidth + 1)
      violations.add(`overflow: ${element.tagName}: ${element.textContent.slice(0, 40)}`);
  }
  return [...violations];
}
