// Chromium pages for the benchmarks.
import { type Browser, chromium, type Page } from 'playwright';
import { CLASSROOM_HOST, getLaunchOptions } from '#tests/support/chromium.ts';

export const PHONE_OPTIONS = { viewport: { width: 360, height: 640 } };
export const LAPTOP_OPTIONS = { viewport: { width: 1920, height: 1080 } };
const CPU_THROTTLING_RATE = 4;

export function launchBrowser(): Promise<Browser> {
  return chromium.launch(getLaunchOptions());
}

export function buildPageUrl(port: number | string, path: string): string {
  return `http://${CLASSROOM_HOST}:${port}/${path}`;
}

/** Resolves once the student has joined room `roomCode`. */
export async function openStudentPage(browser: Browser, port: number | string, roomCode: string): Promise<Page> {
  const page = await browser.newPage(PHONE_OPTIONS);
  await page.goto(buildPageUrl(port, roomCode));
  await page.getByRole('button', { name: 'Join' }).click();
  await page.getByText('No score yet').waitFor();
  return page;
}

export async function enableCpuThrottling(page: Page): Promise<void> {
  const cdpSession = await page.context().newCDPSession(page);
  await cdpSession.send('Emulation.setCPUThrottlingRate', { rate: CPU_THROTTLING_RATE });
}
