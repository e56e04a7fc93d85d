// Fixtures for tests of the built server in real browsers. Every test also fails on a page error or a request to
// another host.
import {
  type APIRequestContext,
  type BrowserContext,
  type BrowserContextOptions,
  expect,
  type Locator,
  type Page,
} from 'playwright/test';
import { startRoom as requestRoom } from '#lib/client/identity.ts';
import { openRememberToken } from '#lib/formats/browser-storage/credentials.ts';
import { SCENES, type SceneName } from '#lib/scenes/registry.ts';
import { REMEMBER_TOKEN_HEADER, ROOMS_PATH } from '#lib/protocol/messages.ts';
import type { QuestionFormatName } from '#lib/questions/question-formats.ts';
import { isRejection } from '#lib/rejection.ts';
import { createDevice } from '#tests/support/device.ts';
import { createPagePool, type PagePool, type StorageEntries } from './page-pool.ts';
import { serverTest, type TestServer } from './server-fixture.ts';

export { buildOrigin } from './server-fixture.ts';

export const MOBILE_OPTIONS = { viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true };
const PROJECTOR_OPTIONS = { viewport: { width: 1280, height: 720 } };

export const getButton = (page: Page | Locator, name: string) => page.getByRole('button', { name, exact: true });
export const clickButton = (page: Page | Locator, name: string) => getButton(page, name).click();
/** Opens the stage's More menu, and returns its panel. */
export async function openMenu(stage: Page) {
  await clickButton(stage, 'More');
  return stage.getByRole('group', { name: 'More' });
}
export const clickMenuItem = async (stage: Page, name: string) => clickButton(await openMenu(stage), name);
export const getWeightsLocator = (page: Page) => page.getByLabel('Weights');
export const expectVisibleText = (page: Page, text: string | RegExp) =>
  expect(page.getByText(text, { exact: true })).toBeVisible();

interface Fixtures {
  /**
   * The default for the pages of the `openPage` and `room` fixtures. A file that asserts nothing about animation saves
   * CPU time with `reduce`.
   */
  motionPreference: 'reduce' | 'no-preference';
  /** Fails the test if `context` has a page error, or requests a host other than that of `url`. */
  watchContext: (context: BrowserContext, url: string) => void;
  /** Opens `url` in a context of its own, with only `localEntries` in storage. It may have the HTTP cache of an earlier test. */
  openPage: (url: string, options?: BrowserContextOptions, localEntries?: StorageEntries) => Promise<Page>;
  /** Runs `cleanup` after the test, whether or not it passes. The last one added runs first. */
  addCleanup: (cleanup: () => unknown) => void;
  room: {
    stage: Page;
    code: string;
    joinUrl: string;
    joinStudent(options?: BrowserContextOptions & { name?: string; origin?: string }): Promise<Page>;
    openConsole(): Promise<Page>;
  };
}

export const test = serverTest.extend<Fixtures, { pagePool: PagePool }>({
  motionPreference: ['no-preference', { option: true }],
  pagePool: [({ browser }, provide) => provide(createPagePool(browser)), { scope: 'worker' }],

  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's dependencies from this pattern
  async addCleanup({}, provide) {
    const cleanups: (() => unknown)[] = [];
    await provide((cleanup) => cleanups.unshift(cleanup));
    for (const cleanup of cleanups) await cleanup();
  },

  async watchContext({ pagePool }, provide) {
    const violations: string[] = [];
    await provide((context, url) => {
      context.on('weberror', (error) => violations.push(error.error().message));
      context.on(
        'console',
        (message) => message.text().includes('Content Security Policy') && violations.push(message.text()),
      );
      context.on(
        'request',
        (request) =>
          new URL(request.url().replace(/^blob:/, '')).hostname !== new URL(url).hostname &&
          violations.push(request.url()),
      );
    });
    await pagePool.releasePages();
    expect(violations).toEqual([]);
  },

  async openPage({ pagePool, watchContext, motionPreference }, provide) {
    await provide(async (url, options = PROJECTOR_OPTIONS, localEntries = []) => {
      const { page, loadUrl } = await pagePool.acquirePage({ reducedMotion: motionPreference, ...options });
      watchContext(page.context(), url);
      await loadUrl(url, localEntries);
      return page;
    });
  },

  async room({ server, request, openPage }, provide) {
    const { code, localEntries } = await createRoom(server, request);
    const stage = await openPage(`${server.origin}/${code}/stage`, PROJECTOR_OPTIONS, localEntries);
    await expect(getWeightsLocator(stage)).toBeVisible();
    await provide({
      stage,
      code,
      joinUrl: `${server.origin}/${code}`,
      async joinStudent({ name, origin = server.origin, ...options } = {}) {
        const studentPage = await openPage(`${origin}/${code}`, { ...MOBILE_OPTIONS, ...options });
        await expect(getButton(studentPage, 'Join')).toBeEnabled();
        if (name) await studentPage.getByLabel('Name').fill(name);
        await clickButton(studentPage, 'Join');
        await expectVisibleText(studentPage, 'No score yet');
        return studentPage;
      },
      openConsole: () => openConsole(stage),
    });
  },
});

/**
 * Runs the client code of "Start a room" in Node, to avoid loading the home page. Returns the room code and the entries
 * that a browser would store.
 */
async function createRoom({ port, origin, rememberToken }: TestServer, request: APIRequestContext) {
  const entries = new Map<string, string>();
  const storage = {
    get: (key: string) => entries.get(key) ?? null,
    set: (key: string, value: string | null) => (value === null ? entries.delete(key) : entries.set(key, value)),
  };
  openRememberToken(storage).write(rememberToken);
  const reply = await requestRoom({ ...createDevice(), storage }, async ({ token }) => {
    // The server derives the room's join address from `Origin`, and Node cannot resolve that host name.
    const headers = {
      Host: new URL(origin).host,
      Origin: origin,
      Authorization: `Bearer ${token}`,
      [REMEMBER_TOKEN_HEADER]: rememberToken,
    };
    return (await request.post(`http://127.0.0.1:${port}${ROOMS_PATH}`, { headers })).json();
  });
  if (isRejection(reply)) throw new Error(reply.message);
  const localEntries: StorageEntries = [...entries].map(([key, value]) => [`perceptron-live:${key}`, value]);
  return { code: reply.code, localEntries };
}

/**
 * Creates a room from `homePage` and returns its code. `password` is required on the test host name, which is not
 * loopback.
 */
export async function startRoom(homePage: Page, password?: string, buttonName = 'Start a room') {
  await clickButton(homePage, buttonName);
  if (password) {
    await homePage.getByLabel('Instructor password').fill(password);
    await homePage.getByLabel('Remember it in this browser').check();
    await clickButton(homePage, 'Start');
  }
  await expect(getWeightsLocator(homePage)).toBeVisible();
  return homePage.getByLabel('Room code').innerText();
}

/** Opens the console from `stage` in a new tab, and dismisses its privacy screen. */
export async function openConsole(stage: Page) {
  const newPagePromise = stage.context().waitForEvent('page');
  await (await openMenu(stage)).getByRole('link', { name: 'Console' }).click();
  const consolePage = await newPagePromise;
  await clickButton(consolePage, 'No, show the console');
  return consolePage;
}

export async function enableCredit(stage: Page) {
  await clickButton(stage, 'Options');
  await stage.getByLabel('For credit?').check();
  await clickButton(stage, 'Close');
}

export async function submitVote(studentPage: Page, choice: 'Update' | 'No update') {
  await clickButton(studentPage, choice);
  await expectVisibleText(studentPage, 'Vote saved');
}

export async function chooseDataset(stage: Page, name: string) {
  await stage.getByLabel('Dataset').selectOption(name);
  await expect(stage.getByRole('banner').getByRole('paragraph').first()).toContainText(name);
}

export async function showScene(stage: Page, scene: SceneName, ...followerPages: Page[]) {
  await stage.getByLabel('Scene').selectOption(scene);
  for (const page of followerPages)
    await expect(page.getByRole('heading', { name: SCENES[scene].title })).toBeVisible();
  for (const page of [stage, ...followerPages]) await expect(page.getByText('Loading…')).toBeHidden();
}

export async function askQuestion(stage: Page, format: QuestionFormatName) {
  await stage.getByLabel('Question', { exact: true }).selectOption(format);
  await clickButton(stage, 'Ask the class');
}
