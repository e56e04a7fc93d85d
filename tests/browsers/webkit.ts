// Drives the system's WebKitGTK over WebDriver, in a virtual X display. Playwright drives only its own build of WebKit.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { watchChildProcess } from '#tests/support/child-process.ts';
import { findFreePort } from '#tests/support/ports.ts';
import {
  type BrowserPage,
  type ClassroomPages,
  formatCall,
  PHONE_SIZES,
  pollValue,
  PROJECTOR_SIZES,
  type ViewportSize,
} from './browser-page.ts';

/**
 * The toolbar's default size keeps the window at least 447 px wide. Page zoom cannot emulate a narrower one, because
 * WebKit applies it twice to container query units and to ems in SVG.
 */
const COMPACT_TOOLBAR_CSS = '* { min-width: 0; margin: 0; padding: 0; border: 0; font-size: 4px; }';
/** The driver has no timeout of its own for a screenshot, a resize or a new session. */
const REQUEST_TIMEOUT_MS = 60_000;
const REPAINT_INTERVAL_MS = 50;
const KEY_CODES = { PageDown: '\uE00F', Tab: '\uE004', a: 'a' };

export async function launchWebKit(): Promise<ClassroomPages> {
  await using resources = new AsyncDisposableStack();
  const homeDirectory = resources.use(mkdtempDisposableSync(join(tmpdir(), 'perceptron-live-webkit-'))).path;
  mkdirSync(join(homeDirectory, '.config/gtk-3.0'), { recursive: true });
  writeFileSync(join(homeDirectory, '.config/gtk-3.0/settings.ini'), '[Settings]\ngtk-enable-animations=false\n');
  writeFileSync(join(homeDirectory, '.config/gtk-3.0/gtk.css'), COMPACT_TOOLBAR_CSS);

  // A browser inherits its driver's output, and exits with its display. So every child is signalled before any is awaited.
  const exitPromises = new Map<ChildProcess, Promise<void>>();
  resources.defer(async () => {
    for (const child of exitPromises.keys()) child.kill();
    await Promise.all(exitPromises.values());
  });

  function startProcess(command: string, args: string[], env: Record<string, string> = {}) {
    const child = spawn(command, args, {
      env: { ...process.env, HOME: homeDirectory, ...env },
      stdio: ['ignore', 'pipe', 'ignore'],
    });
    exitPromises.set(child, watchChildProcess(child, 'SIGTERM'));
    return child;
  }

  async function openPage(size: ViewportSize) {
    // A driver runs one browser, and a window must not cover another.
    const display = startProcess('Xvfb', ['-displayfd', '1', '-screen', '0', '1920x1400x24', '-nolisten', 'tcp']);
    const displayNumber = String((await once(display.stdout, 'data'))[0]).trim();
    const port = await findFreePort();
    startProcess('WebKitWebDriver', [`--port=${port}`], {
      DISPLAY: `:${displayNumber}`,
      WEBKIT_DISABLE_COMPOSITING_MODE: '1',
    }).stdout.resume();

    const driverUrl = `http://127.0.0.1:${port}`;
    await pollValue(() => sendRequest('GET', `${driverUrl}/status`).catch(() => null)).toMatchObject({ ready: true });
    const { sessionId } = await sendRequest<{ sessionId: string }>('POST', `${driverUrl}/session`, {
      capabilities: {},
    });
    const sessionUrl = `${driverUrl}/session/${sessionId}`;
    resources.defer(() => sendRequest('DELETE', sessionUrl));
    const page = wrapSession(sessionUrl);
    await page.setViewportSize(size);
    return page;
  }

  const [stage, phone] = [await openPage(PROJECTOR_SIZES[1]), await openPage(PHONE_SIZES[1])];
  const pageResources = resources.move();
  return { stage, phone, [Symbol.asyncDispose]: () => pageResources.disposeAsync() };
}

async function sendRequest<Value = void>(method: string, url: string, body?: object) {
  const signal = AbortSignal.timeout(REQUEST_TIMEOUT_MS);
  const response = await fetch(url, { method, body: JSON.stringify(body), signal }).catch((cause: unknown) => {
    throw new Error(`WebDriver did not respond to ${method} ${url}.`, { cause });
  });
  const { value } = (await response.json()) as { value: Value };
  if (!response.ok) throw new Error(`WebDriver rejected ${method} ${url}: ${JSON.stringify(value)}`);
  return value;
}

/** Runs in the page. Forces a paint, by inserting and removing one nearly transparent pixel. */
function invalidatePixel() {
  const pixel = document.createElement('div');
  pixel.style.cssText = 'position: fixed; top: 0; left: 0; width: 1px; height: 1px; background: #00000001';
  document.documentElement.append(pixel);
  pixel.getBoundingClientRect();
  requestAnimationFrame(() => pixel.remove());
}

function wrapSession(sessionUrl: string): BrowserPage {
  const sendCommand = <Value>(path: string, body?: object) =>
    sendRequest<Value>(body ? 'POST' : 'GET', `${sessionUrl}/${path}`, body);
  const performActions = (type: string, actions: object[]) =>
    sendCommand('actions', { actions: [{ type, id: type, actions }] });
  const evaluate: BrowserPage['evaluate'] = (callback, argument) =>
    sendCommand('execute/sync', { script: `return ${formatCall(callback, argument)}`, args: [] });
  let toolbarHeight: number | undefined;

  /** The driver captures the window after its next paint, which an idle page never performs. */
  async function takeScreenshot() {
    const screenshotPromise = sendCommand<string>('screenshot');
    for (;;) {
      const base64Image = await Promise.race([screenshotPromise, setTimeout(REPAINT_INTERVAL_MS, null)]);
      if (base64Image !== null) return Buffer.from(base64Image, 'base64');
      await evaluate(invalidatePixel);
    }
  }

  return {
    loadUrl: (url) => sendCommand('url', { url }),
    evaluate,
    async setViewportSize({ width, height }) {
      toolbarHeight ??= await evaluate(() => outerHeight - innerHeight);
      await sendCommand('window/rect', { x: 0, y: 0, width, height: height + toolbarHeight });
      await pollValue(() => evaluate(() => [innerWidth, innerHeight])).toEqual([width, height]);
    },
    takeScreenshot,
    dragPointer(path) {
      const [firstMove, ...laterMoves] = path.map(({ x, y }) => ({
        type: 'pointerMove',
        x: Math.round(x),
        y: Math.round(y),
      }));
      return performActions('pointer', [
        firstMove!,
        { type: 'pointerDown', button: 0 },
        ...laterMoves,
        { type: 'pointerUp', button: 0 },
      ]);
    },
    pressKey: (key) =>
      performActions(
        'key',
        ['keyDown', 'keyUp'].map((type) => ({ type, value: KEY_CODES[key] })),
      ),
  };
}
