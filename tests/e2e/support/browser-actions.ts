// Actions on files, pointers, storage and the network that several specs share.
import { readFileSync } from 'node:fs';
import type { Locator, Page } from 'playwright/test';
import { clickButton } from './fixtures.ts';

/** Clicks the button `buttonName`, and returns the text of the file that it downloads. */
export async function downloadText(page: Page, buttonName: string) {
  const [download] = await Promise.all([page.waitForEvent('download'), clickButton(page, buttonName)]);
  return readFileSync(await download.path(), 'utf8');
}

export async function dropFile(page: Page, text: string, fileName = 'dropped.csv') {
  const dataTransfer = await page.evaluateHandle(
    (file) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([file.text], file.fileName));
      return transfer;
    },
    { text, fileName },
  );
  await page.locator('main').dispatchEvent('drop', { dataTransfer });
}

export async function getElementCenter(element: Locator) {
  const { x, y, width, height } = (await element.boundingBox())!;
  return { x: x + width / 2, y: y + height / 2 };
}

/** Makes every access to site storage throw in the context of `page`, and reloads the page. */
export async function blockStorage(page: Page) {
  await page.context().addInitScript(() => {
    for (const name of ['localStorage', 'sessionStorage']) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException('Blocked', 'SecurityError');
        },
      });
    }
  });
  await page.reload();
}

/** Opens `url` with every script request suspended. Returns a function that resumes the requests. */
export async function openWithSuspendedScripts(page: Page, url: string) {
  const { promise, resolve: resumeScripts } = Promise.withResolvers<void>();
  await page.route('**/*.js', (route) => promise.then(() => route.continue()));
  await page.goto(url, { waitUntil: 'commit' });
  return resumeScripts;
}

/** Chooses a file in the open dialog's file input. */
export const uploadFile = (page: Page, name: string, content: string | Uint8Array) =>
  page.locator('dialog input[type=file]').setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(content) });
