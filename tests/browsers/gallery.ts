// Entry point of `npm run gallery -- BROWSER DIRECTORY`. Writes a screenshot of every scene, question and reveal at two
// projector sizes and two phone sizes, and prints each violation of the size rules.
import { mkdirSync, mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Argument, program } from 'commander';
import { chromium } from 'playwright';
import { auditProjectedPage } from '#tests/e2e/support/projector-audit.ts';
import { getLaunchOptions } from '#tests/support/chromium.ts';
import { launchServer } from '#tests/support/cli-process.ts';
import {
  type ClassroomPages,
  PHONE_SIZES,
  PROJECTOR_SIZES,
  waitForLayout,
  wrapPlaywrightPage,
} from './browser-page.ts';
import { launchFirefox } from './firefox.ts';
import { openTour, TOUR_DATASETS } from './tour.ts';
import { launchWebKit } from './webkit.ts';

async function launchChromium(): Promise<ClassroomPages> {
  const browser = await chromium.launch(getLaunchOptions());
  const openPage = async () => wrapPlaywrightPage(await browser.newPage({ reducedMotion: 'reduce' }));
  return { stage: await openPage(), phone: await openPage(), [Symbol.asyncDispose]: () => browser.close() };
}

const LAUNCHERS = { chromium: launchChromium, firefox: launchFirefox, webkit: launchWebKit };

const [browserName, outputDirectory] = program
  .addArgument(new Argument('<browser>').choices(Object.keys(LAUNCHERS)))
  .argument('<directory>')
  .parse().args as [keyof typeof LAUNCHERS, string];

mkdirSync(outputDirectory, { recursive: true });
using dataDirectory = mkdtempDisposableSync(join(tmpdir(), 'perceptron-live-gallery-'));
await using resources = new AsyncDisposableStack();
const { url } = resources.adopt(await launchServer(dataDirectory.path), (server) => void server.kill());
const { stage, phone } = resources.use(await LAUNCHERS[browserName]());

for (const datasetName of TOUR_DATASETS) {
  async function saveScreenshots(stateName: string) {
    for (const [page, sizes] of [
      [stage, PROJECTOR_SIZES],
      [phone, PHONE_SIZES],
    ] as const) {
      for (const size of sizes) {
        const fileName = `${datasetName.replace(' ', '-')}-${stateName}-${size.width}.png`.toLowerCase();
        await page.setViewportSize(size);
        await waitForLayout(page);
        writeFileSync(join(outputDirectory, fileName), await page.takeScreenshot());
        const violations = page === stage ? await page.evaluate(auditProjectedPage) : [];
        for (const violation of violations) console.log(`${fileName}: ${violation}`);
      }
    }
  }
  using tour = await openTour({ serverUrl: url, origin: url, stage, phone, visitState: saveScreenshots });
  await tour.visitScenes(datasetName);
  await tour.visitQuestions(datasetName);
}
