// Tests the checks and the isolation that every other browser test depends on.
import { expect } from 'playwright/test';
import { MOBILE_OPTIONS, test } from './support/fixtures.ts';
import { findAccessibilityViolations } from './support/page-checks.ts';

test('a reused page has no storage, tab, listener, route or emulation from its last use', async ({
  pagePool,
  server,
}) => {
  const url = `${server.origin}/healthz`;
  const firstLease = await pagePool.acquirePage(MOBILE_OPTIONS);
  await firstLease.loadUrl(url, [['old', '1']]);
  const requestedUrls: string[] = [];
  firstLease.page.on('request', (request) => requestedUrls.push(request.url()));
  await firstLease.page.evaluate(() => sessionStorage.setItem('old', '1'));
  await firstLease.page.setViewportSize({ width: 500, height: 500 });
  await firstLease.page.emulateMedia({ colorScheme: 'dark' });
  await firstLease.page.context().newPage();
  await firstLease.page.route('**', (route) => route.abort());
  await firstLease.page.context().setOffline(true);
  await pagePool.releasePages();

  const { page, loadUrl } = await pagePool.acquirePage(MOBILE_OPTIONS);
  await loadUrl(url, [['new', '2']]);
  expect(page).toBe(firstLease.page);
  expect(page.context().pages()).toHaveLength(1);
  expect(page.viewportSize()).toEqual(MOBILE_OPTIONS.viewport);
  expect(requestedUrls).toEqual([]);
  expect(
    await page.evaluate(() => ({
      keys: [...Object.keys(localStorage), ...Object.keys(sessionStorage)],
      isDark: matchMedia('(prefers-color-scheme: dark)').matches,
    })),
  ).toEqual({ keys: ['new'], isDark: false });

  await page.clock.install();
  await pagePool.releasePages();
  expect(page.isClosed()).toBe(true);
});

test('the accessibility check reports a violation of either colour scheme', async ({ page }) => {
  await page.setContent(`<html lang="en"><title>Faults</title>
    <style>@media (prefers-color-scheme: dark) { p { color: #111; background: #000 } }</style>
    <img><p>Dim text</p></html>`);
  expect(await findAccessibilityViolations(page)).toEqual(['image-alt: <img>', 'color-contrast: <p>Dim text</p>']);
});
