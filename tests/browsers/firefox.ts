// Drives the system's Firefox over WebDriver BiDi. Playwright drives only its own build of Firefox.
import { launch } from 'puppeteer-core';
import { findFirefoxExecutable } from '#tests/support/programs.ts';
import { type ClassroomPages, PHONE_SIZES, PROJECTOR_SIZES, type ViewportSize, wrapPage } from './browser-page.ts';

const LAUNCH_TIMEOUT_MS = 90_000;

export async function launchFirefox(): Promise<ClassroomPages> {
  await using resources = new AsyncDisposableStack();
  const browser = await launch({
    browser: 'firefox',
    executablePath: findFirefoxExecutable()!,
    timeout: LAUNCH_TIMEOUT_MS,
    extraPrefsFirefox: { 'ui.prefersReducedMotion': 1, 'dom.ipc.processPrelaunch.enabled': false },
  });
  resources.defer(() => browser.close());

  async function openPage(size: ViewportSize) {
    // A background tab would get no animation frames, so each page has its own window.
    const page = await (await browser.createBrowserContext()).newPage({ type: 'window' });
    await page.setViewport(size);
    return wrapPage(page, (newSize) => page.setViewport(newSize));
  }

  const [stage, phone] = [await openPage(PROJECTOR_SIZES[1]), await openPage(PHONE_SIZES[1])];
  const pageResources = resources.move();
  return { stage, phone, [Symbol.asyncDispose]: () => pageResources.disposeAsync() };
}
