// Measures a file import on the stage page, from selecting the file until its preview renders.
import { statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ServerProcess } from '#tests/support/cli-process.ts';
import { type Measurement, computeMedian, runSequentially, measureDurationMs } from './measurement.ts';
import { generateRandomPoints } from './random-points.ts';
import { LAPTOP_OPTIONS, launchBrowser } from './browser.ts';

/** Each entry is a point count and the number of columns in addition to the three that are imported. */
const FILE_DIMENSIONS = [
  [100, 0],
  [1000, 0],
  [10_000, 0],
  [5000, 165],
] as const;

export async function measureImport({ url }: ServerProcess, directory: string): Promise<Measurement[]> {
  const browser = await launchBrowser();
  const page = await browser.newPage(LAPTOP_OPTIONS);
  await page.goto(url);
  await page.getByRole('button', { name: 'Start a room' }).click();
  await page.getByRole('button', { name: 'More' }).click();
  await page.getByRole('button', { name: 'Edit data' }).click();

  const measurements: Measurement[] = [];
  for (const [pointCount, extraColumnCount] of FILE_DIMENSIONS) {
    const lines = generateRandomPoints(pointCount, 4).map(
      (point) => `${point.join()}${',0.123456789'.repeat(extraColumnCount)}\n`,
    );
    const filePath = join(directory, 'points.csv');
    writeFileSync(filePath, lines.join(''));
    const durationsMs = await runSequentially(3, async () => {
      const durationMs = await measureDurationMs(async () => {
        await page.getByLabel('Import a file').setInputFiles(filePath);
        await page.waitForFunction(() => document.querySelector('dialog')?.innerText.includes('Label column'));
      });
      await page.getByRole('button', { name: 'Cancel' }).click();
      return durationMs;
    });
    const name = `Importing ${pointCount} points in a page, ${(statSync(filePath).size / 1000).toFixed(0)} kB`;
    measurements.push({ name, value: computeMedian(durationsMs), unit: 'ms' });
  }
  await browser.close();
  return measurements;
}
