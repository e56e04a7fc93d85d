// Measures rendering in a real browser: the frame rate of a laptop page, and the longest task of a CPU-throttled mobile
// page.
import type { Browser, Page } from 'playwright';
import { buildPageUrl, enableCpuThrottling, LAPTOP_OPTIONS, openStudentPage } from './browser.ts';

export const LONG_TASK_UNIT = 'ms, longest task on a phone (0 is under 50)';

/** A page under measurement. `measureTask` runs `task` and returns the page's metric for that period, in `unit`. */
export interface RenderingProbe {
  page: Page;
  unit: string;
  measureTask(task: () => Promise<unknown>): Promise<number>;
}

type RenderingSamples = Record<'frameTimestamps' | 'longTaskDurationsMs', number[]>;

declare global {
  var renderingSamples: RenderingSamples;
}

/** Runs in the page. */
export function startRecordingSamples(): void {
  globalThis.renderingSamples = { frameTimestamps: [], longTaskDurationsMs: [] };
  requestAnimationFrame(function recordFrame(timestamp) {
    renderingSamples.frameTimestamps.push(timestamp);
    requestAnimationFrame(recordFrame);
  });
  new PerformanceObserver((entryList) =>
    renderingSamples.longTaskDurationsMs.push(...entryList.getEntries().map(({ duration }) => duration)),
  ).observe({ type: 'longtask' });
}

async function recordSamples(page: Page, task: () => Promise<unknown>): Promise<RenderingSamples> {
  await page.evaluate(() => (renderingSamples = { frameTimestamps: [], longTaskDurationsMs: [] }));
  await task();
  return page.evaluate(() => renderingSamples);
}

export async function openLaptopProbe(browser: Browser, port: string, roomCode: string): Promise<RenderingProbe> {
  const page = await browser.newPage(LAPTOP_OPTIONS);
  await page.goto(buildPageUrl(port, `${roomCode}/screen`), { waitUntil: 'networkidle' });
  await page.evaluate(startRecordingSamples);
  return {
    page,
    unit: 'frames/s on a laptop',
    async measureTask(task) {
      const { frameTimestamps } = await recordSamples(page, task);
      return (1000 * (frameTimestamps.length - 1)) / ((frameTimestamps.at(-1) ?? NaN) - (frameTimestamps[0] ?? NaN));
    },
  };
}

export async function openMobileProbe(browser: Browser, port: string, roomCode: string): Promise<RenderingProbe> {
  const page = await openStudentPage(browser, port, roomCode);
  await page.evaluate(startRecordingSamples);
  await enableCpuThrottling(page);
  return {
    page,
    unit: LONG_TASK_UNIT,
    measureTask: async (task) => Math.max(0, ...(await recordSamples(page, task)).longTaskDurationsMs),
  };
}
