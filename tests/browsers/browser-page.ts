// One interface to a page in Chromium, Firefox or WebKit, each of which has a different driver.
import { expect, type Page } from 'playwright/test';
import type { Vector2 } from '#lib/plot/geometry.ts';

export interface ViewportSize {
  width: number;
  height: number;
}

type KeyName = 'PageDown' | 'Tab' | 'a';

export interface BrowserPage {
  loadUrl(url: string): Promise<unknown>;
  /** Runs `callback` in the page, so it cannot use variables of the enclosing scope. */
  evaluate<Result, Argument = undefined>(
    callback: (argument: Argument) => Result,
    argument?: Argument,
  ): Promise<Awaited<Result>>;
  setViewportSize(size: ViewportSize): Promise<unknown>;
  takeScreenshot(): Promise<Uint8Array>;
  /** Presses the mouse button at the first position of `path`, moves through the rest, and releases it. */
  dragPointer(path: Vector2[]): Promise<unknown>;
  pressKey(key: KeyName): Promise<unknown>;
}

/** The stage and a phone, with separate storage. Both have reduced motion. */
export interface ClassroomPages extends AsyncDisposable {
  stage: BrowserPage;
  phone: BrowserPage;
}

export const PROJECTOR_SIZES = [
  { width: 1024, height: 768 },
  { width: 1920, height: 1080 },
] as const;
export const PHONE_SIZES = [
  { width: 640, height: 360 },
  { width: 360, height: 640 },
] as const;

/** The members that the pages of Playwright and Puppeteer have in common. */
interface DrivenPage {
  goto(url: string): Promise<unknown>;
  evaluate(source: string): Promise<unknown>;
  screenshot(): Promise<Uint8Array>;
  mouse: { move(x: number, y: number): Promise<void>; down(): Promise<void>; up(): Promise<void> };
  keyboard: { press(key: KeyName): Promise<void> };
}

export function wrapPage(page: DrivenPage, setViewportSize: BrowserPage['setViewportSize']): BrowserPage {
  return {
    loadUrl: (url) => page.goto(url),
    evaluate: (callback, argument) => page.evaluate(formatCall(callback, argument)) as never,
    setViewportSize,
    takeScreenshot: () => page.screenshot(),
    async dragPointer(path) {
      for (const [index, { x, y }] of path.entries()) {
        await page.mouse.move(x, y);
        if (index === 0) await page.mouse.down();
      }
      await page.mouse.up();
    },
    pressKey: (key) => page.keyboard.press(key),
  };
}

export const wrapPlaywrightPage = (page: Page) => wrapPage(page, (size) => page.setViewportSize(size));

export const formatCall = (callback: (argument: never) => unknown, argument: unknown) =>
  `(${String(callback)})(${JSON.stringify(argument)})`;

const POLL_OPTIONS = { intervals: [20, 50, 100, 250], timeout: 20_000 };

export const pollValue = <Value>(getValue: () => Value | Promise<Value>, message?: string) =>
  expect.poll(getValue, { ...POLL_OPTIONS, message });

export const readText = (page: BrowserPage, selector = 'body') =>
  page.evaluate(
    (selector) => document.querySelector<HTMLElement>(selector)?.innerText.replace(/\s+/g, ' ') ?? '',
    selector,
  );

export const waitForText = (page: BrowserPage, text: string | RegExp, selector?: string) =>
  pollValue(() => readText(page, selector)).toMatch(text);

/** Waits until the fonts have loaded and the plots, which measure in one frame and render in the next, are drawn. */
export const waitForLayout = (page: BrowserPage) =>
  page.evaluate(async () => {
    await document.fonts.ready;
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  });

/**
 * Returns the centre of the first element that matches `selector`, and has `text` if that is given. It waits until the
 * element is enabled, uncovered, and at the same position in two consecutive frames.
 */
export async function waitForClickPosition(page: BrowserPage, selector: string, text?: string) {
  let position: Vector2 | null = null;
  const readPosition = () =>
    page.evaluate(
      async ({ selector, text }) => {
        const findCenter = () => {
          const element = [...document.querySelectorAll<HTMLElement>(selector)].find(
            (element) => !element.matches(':disabled') && (!text || element.innerText.trim() === text),
          );
          if (!element) return null;
          element.scrollIntoView({ block: 'nearest' });
          const { left, top, width, height } = element.getBoundingClientRect();
          const center = { x: left + width / 2, y: top + height / 2 };
          return element.contains(document.elementFromPoint(center.x, center.y)) ? center : null;
        };
        await document.fonts.ready;
        const previousCenter = findCenter();
        await new Promise(requestAnimationFrame);
        const center = findCenter();
        return center?.x === previousCenter?.x && center?.y === previousCenter?.y ? center : null;
      },
      { selector, text },
    );
  await pollValue(async () => (position = await readPosition()), `${text ?? selector} is clickable`).toBeTruthy();
  return position!;
}

export async function clickElement(page: BrowserPage, selector: string, text?: string) {
  await page.dragPointer([await waitForClickPosition(page, selector, text)]);
}

export const clickButton = (page: BrowserPage, name: string) => clickElement(page, 'button', name);
