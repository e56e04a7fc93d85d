// Reuses pages across tests. A new renderer process, with its empty code cache, doubles the CPU time of a page load.
import type { Browser, BrowserContextOptions, Page } from 'playwright/test';

/** Methods of a page, its context or its clock whose effect `resetPage` does not undo. */
const IRREVERSIBLE_METHODS = [
  ...['addInitScript', 'exposeBinding', 'exposeFunction', 'addLocatorHandler', 'newCDPSession'],
  ...['routeFromHAR', 'routeWebSocket', 'setExtraHTTPHeaders', 'addCookies'],
  ...['grantPermissions', 'setGeolocation', 'setDefaultTimeout', 'setDefaultNavigationTimeout'],
  ...['install', 'fastForward', 'pauseAt', 'resume', 'runFor', 'setFixedTime', 'setSystemTime'],
];

const LISTENED_EVENTS = [
  ...['console', 'dialog', 'download', 'filechooser', 'page', 'popup', 'pageerror', 'weberror'],
  ...['request', 'requestfailed', 'requestfinished', 'response', 'websocket'],
  ...['domcontentloaded', 'framenavigated', 'load'],
];

export type StorageEntries = [key: string, value: string][];

interface PooledPage {
  page: Page;
  options: BrowserContextOptions;
  isIdle: boolean;
  isReusable: boolean;
}

export function createPagePool(browser: Browser) {
  let pooledPages: PooledPage[] = [];

  async function createPage(options: BrowserContextOptions) {
    const context = await browser.newContext(options);
    const page = await context.newPage();
    const pooledPage = { page, options, isIdle: false, isReusable: true };
    for (const target of [page, context, context.clock])
      observeCalls(target, IRREVERSIBLE_METHODS, () => (pooledPage.isReusable = false));
    pooledPages.push(pooledPage);
    return pooledPage;
  }

  return {
    /**
     * Returns a blank page in a separate context, and a function that loads `url` with only `localEntries` in storage.
     */
    async acquirePage({ viewport, colorScheme, reducedMotion, forcedColors, ...options }: BrowserContextOptions) {
      const pooledPage =
        pooledPages.find(
          (candidate) => candidate.isIdle && JSON.stringify(candidate.options) === JSON.stringify(options),
        ) ?? (await createPage(options));
      pooledPage.isIdle = false;
      const { page } = pooledPage;
      await Promise.all([
        page.setViewportSize(viewport ?? { width: 1280, height: 720 }),
        page.emulateMedia({
          media: null,
          colorScheme: colorScheme ?? 'light',
          contrast: 'no-preference',
          forcedColors: forcedColors ?? 'none',
          reducedMotion: reducedMotion ?? 'no-preference',
        }),
      ]);

      async function loadUrl(url: string, localEntries: StorageEntries) {
        const { isReusable } = pooledPage;
        const initScript = await page.addInitScript((entries) => {
          sessionStorage.clear();
          localStorage.clear();
          for (const [key, value] of entries) localStorage.setItem(key, value);
        }, localEntries);
        await page.goto(url);
        await initScript.dispose();
        pooledPage.isReusable = isReusable;
      }
      return { page, loadUrl };
    },

    /** Resets the reusable pages, and closes every other context of the browser. */
    async releasePages() {
      pooledPages = pooledPages.filter(({ page, isReusable }) => isReusable && !page.isClosed());
      const retainedContexts = pooledPages.map(({ page }) => page.context());
      await Promise.all([
        ...browser.contexts().flatMap((context) => (retainedContexts.includes(context) ? [] : [context.close()])),
        ...pooledPages.filter(({ isIdle }) => !isIdle).map(resetPage),
      ]);
    },
  };
}
export type PagePool = ReturnType<typeof createPagePool>;

async function resetPage(pooledPage: PooledPage) {
  const { page } = pooledPage;
  const context = page.context();
  for (const event of LISTENED_EVENTS) {
    page.removeAllListeners(event);
    context.removeAllListeners(event);
  }
  await Promise.all(context.pages().flatMap((tab) => (tab === page ? [] : [tab.close()])));
  await page.goto('about:blank');
  await Promise.all([
    page.mouse.move(0, 0),
    context.setOffline(false),
    ...[page, context].map((target) => target.unrouteAll({ behavior: 'ignoreErrors' })),
  ]);
  pooledPage.isIdle = true;
}

/** Wraps each method of `target` that is listed in `methodNames`, so that `onCall` runs before it. */
function observeCalls(target: object, methodNames: string[], onCall: () => void) {
  for (const name of methodNames) {
    const method: unknown = Reflect.get(target, name);
    if (typeof method !== 'function') continue;
    Reflect.set(target, name, (...args: unknown[]) => {
      onCall();
      return method.apply(target, args);
    });
  }
}
