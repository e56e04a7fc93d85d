// Measures the time from navigation to a completed join, in a mobile browser with a throttled CPU and network.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser } from 'playwright';
import { ASK_COMMAND } from '#lib/client/host-commands.ts';
import type { ServerProcess } from '#tests/support/cli-process.ts';
import { type Measurement, computeMedian, runSequentially } from './measurement.ts';
import { startThrottlingProxy } from './throttling-proxy.ts';
import { connectClient, createRoom, sendCommand } from './socket-client.ts';
import { buildPageUrl, enableCpuThrottling, launchBrowser, PHONE_OPTIONS } from './browser.ts';

const NETWORK_PROFILE = { bitsPerSecond: 1_600_000, roundTripMs: 150 };
const RUN_COUNT = 5;

/** Milliseconds since the start of the navigation, except `tap`, which is measured from the click event. */
type TimingMarks = Record<'form' | 'joined' | 'plot' | 'tap', number>;

declare global {
  var timingMarks: Partial<TimingMarks>;
}

/**
 * Runs in the page. Clicks Join in the first frame in which it is enabled, and records when each mark first renders.
 */
function recordTimingMarks(): void {
  const marks: Partial<TimingMarks> = (globalThis.timingMarks = {});
  const isJoinedHeading = (heading: Element): boolean =>
    heading.textContent === 'You’re in' && heading.checkVisibility();

  function inspectFrame(): void {
    const joinButton = document.querySelector<HTMLButtonElement>('form button');
    if (
      joinButton?.checkVisibility() &&
      !joinButton.disabled &&
      document.querySelector('input')?.value &&
      !marks.form
    ) {
      marks.form = performance.now();
      joinButton.click();
    }
    if ([...document.querySelectorAll('h1, h2')].some(isJoinedHeading)) marks.joined ??= performance.now();
    if (!document.querySelector('figure svg[role=img] circle')) return void requestAnimationFrame(inspectFrame);
    marks.plot = performance.now();
    marks.joined ??= marks.plot;
  }
  requestAnimationFrame(inspectFrame);

  addEventListener('click', ({ timeStamp }) =>
    requestAnimationFrame(() =>
      setTimeout(() => {
        if (document.querySelector('[aria-pressed=true]')) marks.tap = performance.now() - timeStamp;
      }),
    ),
  );
}

export async function measureJoinLatency({ url }: ServerProcess): Promise<Measurement[]> {
  const browser = await launchBrowser();
  const runs = await runSequentially(RUN_COUNT, () => measureThreeVisits(browser, url));
  await browser.close();

  const buildMeasurement = (name: string, visitIndex: number, markName: keyof TimingMarks): Measurement => ({
    name,
    value: computeMedian(runs.map((run) => run[visitIndex]?.[markName] ?? NaN)),
    unit: 'ms',
  });
  return [
    buildMeasurement('First visit: form enabled', 0, 'form'),
    buildMeasurement('First visit: joined', 0, 'joined'),
    buildMeasurement('First visit: plot rendered', 0, 'plot'),
    buildMeasurement('Second visit, same room: plot rendered', 1, 'plot'),
    buildMeasurement('Third visit, new room: joined', 2, 'joined'),
    buildMeasurement('Third visit, new room: plot rendered', 2, 'plot'),
    buildMeasurement('Tap on a choice: selection rendered', 2, 'tap'),
  ];
}

async function measureThreeVisits(browser: Browser, url: string): Promise<Partial<TimingMarks>[]> {
  const [firstRoom, secondRoom] = [await createRoom(url), await createRoom(url)];
  const proxy = await startThrottlingProxy(Number(new URL(url).port), NETWORK_PROFILE);
  const page = await browser.newPage({ ...PHONE_OPTIONS, isMobile: true, hasTouch: true });
  await page.addInitScript(recordTimingMarks);
  await enableCpuThrottling(page);
  const readTimingMarks = (): Promise<Partial<TimingMarks>> => page.evaluate(() => timingMarks);

  async function visitRoom(roomCode: string): Promise<Partial<TimingMarks>> {
    await page.goto('about:blank');
    // A returning browser has no open connection.
    proxy.dropConnections();
    await sleep(300);
    await page.goto(buildPageUrl(proxy.port, roomCode), { waitUntil: 'commit' });
    // Sleeps instead of polling, so that Playwright does not query the page while it loads.
    await sleep(4500);
    return readTimingMarks();
  }

  const marksByVisit = [
    await visitRoom(firstRoom.room),
    await visitRoom(firstRoom.room),
    await visitRoom(secondRoom.room),
  ];
  const stageClient = await connectClient(url, { ...secondRoom, view: 'stage' });
  await sendCommand(stageClient, ASK_COMMAND);
  await page.getByRole('button', { name: 'No update' }).tap();
  await page.getByText('Vote saved').waitFor();
  marksByVisit[2] = await readTimingMarks();

  stageClient.socket.disconnect();
  await page.close();
  proxy.close();
  return marksByVisit;
}
