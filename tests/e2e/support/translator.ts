// Simulates browsers' page translators. A "translation" is the source text in upper case.
import type { Page } from 'playwright/test';

/**
 * - `font`: merges adjacent text nodes and replaces each with <font> elements from an isolated world, as Chrome does.
 * - `script`: the same from the page's own realm, as an injected script does.
 * - `in-place`: rewrites the first of adjacent text nodes and removes the rest, as Firefox and Edge do.
 */
export type TranslatorMode = 'font' | 'script' | 'in-place';

/** Runs in the page. Translates it now, and again in the frame after each mutation. */
function runTranslator(mode: TranslatorMode) {
  function translatePage() {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const parents = new Set<HTMLElement>();
    while (walker.nextNode()) {
      const { nodeValue, parentElement } = walker.currentNode;
      if (/[a-z]/.test(nodeValue!) && !parentElement!.closest('[translate=no], script, style, svg'))
        parents.add(parentElement!);
    }
    for (const parent of parents) {
      parent.normalize();
      for (const textNode of [...parent.childNodes].filter((node) => node instanceof Text)) {
        if (mode === 'in-place' || parent instanceof HTMLOptionElement) {
          textNode.data = textNode.data.toUpperCase();
          continue;
        }
        const font = document.createElement('font');
        font.appendChild(document.createElement('font')).textContent = textNode.data.toUpperCase();
        parent.insertBefore(font, textNode);
        parent.removeChild(textNode);
      }
    }
    observer.takeRecords();
  }
  const observer = new MutationObserver(() => requestAnimationFrame(translatePage));
  observer.observe(document.body, { subtree: true, childList: true, characterData: true });
  translatePage();
}

export async function startTranslator(page: Page, mode: TranslatorMode) {
  if (mode === 'script') return page.evaluate(runTranslator, mode);
  const cdpSession = await page.context().newCDPSession(page);
  const { frameTree } = await cdpSession.send('Page.getFrameTree');
  const isolatedWorld = await cdpSession.send('Page.createIsolatedWorld', { frameId: frameTree.frame.id });
  const { exceptionDetails } = await cdpSession.send('Runtime.evaluate', {
    expression: `(${runTranslator.toString()})(${JSON.stringify(mode)})`,
    contextId: isolatedWorld.executionContextId,
  });
  if (exceptionDetails) throw new Error(`The translator threw: ${exceptionDetails.exception?.description}`);
}

/** Returns the text of `selector` in upper case, without announcements and plots, which depend on timing and layout. */
export function readText(page: Page, selector: string) {
  return page.locator(selector).evaluate((element) => {
    const copy = element.cloneNode(true) as Element;
    for (const excludedElement of copy.querySelectorAll('[aria-atomic], svg')) excludedElement.remove();
    return copy.textContent.toUpperCase();
  });
}

/** Returns each text that has a word in it and is excluded from translation. A function's name is not a word. */
export function listUntranslatableWords(page: Page) {
  return page
    .locator('[translate=no]')
    .evaluateAll((elements) =>
      elements
        .map(({ textContent }) => textContent)
        .filter((text) => /[a-z]{2}/.test(text.replace(/ηyx|\b(max|ln|exp)\(/g, ''))),
    );
}
