// A short lecture in each browser engine other than Chromium, with the stage and the phone both in that engine.
import { expect } from 'playwright/test';
import {
  type BrowserPage,
  type ClassroomPages,
  clickButton,
  clickElement,
  pollValue,
  readText,
  waitForClickPosition,
  waitForLayout,
  waitForText,
} from '#tests/browsers/browser-page.ts';
import { launchFirefox } from '#tests/browsers/firefox.ts';
import { launchWebKit } from '#tests/browsers/webkit.ts';
import { hasPrograms } from '#tests/support/programs.ts';
import { auditProjectedPage } from './support/projector-audit.ts';
import { serverTest as test } from './support/server-fixture.ts';

const BROWSERS: { name: string; isInstalled: boolean; launch: () => Promise<ClassroomPages> }[] = [
  { name: 'Firefox', isInstalled: hasPrograms('Firefox'), launch: launchFirefox },
  { name: 'WebKit', isInstalled: hasPrograms('WebKitWebDriver', 'Xvfb'), launch: launchWebKit },
];

const waitForWeights = (page: BrowserPage, text: string) => waitForText(page, text, '[aria-label=Weights]');

/** Starts recording the uncaught errors of the current document. Returns a function that reads them. */
async function recordErrors(page: BrowserPage) {
  await page.evaluate(() => {
    const appendError = (error: unknown) => (document.head.dataset.errors += String(error));
    document.head.dataset.errors = '';
    addEventListener('error', ({ message }) => appendError(message));
    addEventListener('unhandledrejection', ({ reason }) => appendError(reason));
  });
  return () => page.evaluate(() => document.head.dataset.errors);
}

for (const { name, isInstalled, launch } of BROWSERS) {
  test(`a lecture runs in ${name}, and its stage meets the size rules`, async ({ server }) => {
    test.skip(!isInstalled, `${name} is not installed.`);
    test.slow();
    await using pages = await launch();
    const { stage, phone } = pages;
    const origin = `http://localhost:${server.port}`;
    async function expectValidLayout() {
      await Promise.all([stage, phone].map(waitForLayout));
      await pollValue(() => stage.evaluate(auditProjectedPage)).toEqual([]);
      await pollValue(() =>
        phone.evaluate(() => [document.documentElement.scrollWidth, document.documentElement.scrollHeight]),
      ).toEqual([360, 640]);
    }

    await stage.loadUrl(origin);
    await clickButton(stage, 'Start a room');
    await waitForWeights(stage, 'w = (0, 0), b = 0');
    await phone.loadUrl(`${origin}/${await readText(stage, '[aria-label="Room code"]')}`);
    const errorReaders = await Promise.all([stage, phone].map(recordErrors));
    // Typing replaces the generated name, whose length would otherwise vary the layout between runs.
    const readName = () => phone.evaluate(() => document.querySelector<HTMLInputElement>('input[name=name]')?.value);
    await pollValue(readName).toBeTruthy();
    await clickElement(phone, 'input[name=name]');
    await phone.pressKey('a');
    await pollValue(readName).toBe('a');
    await clickButton(phone, 'Join');
    await waitForText(phone, 'No score yet');

    await clickButton(stage, 'Ask the class');
    await clickButton(phone, 'No update');
    await waitForText(phone, 'Vote saved');
    await waitForText(stage, '1 of 1 voted');
    await expectValidLayout();
    await clickButton(stage, 'Reveal');
    await waitForText(phone, 'Not this time');
    for (const page of [stage, phone]) await waitForWeights(page, 'w = (1, 0), b = 1');
    await expectValidLayout();

    await stage.evaluate(() => {
      const select = document.querySelector<HTMLSelectElement>('select[aria-label=Question]')!;
      select.value = 'line';
      select.dispatchEvent(new Event('change', { bubbles: true }));
    });
    await clickButton(stage, 'Ask the class');
    await waitForText(phone, 'Where will the line go?');
    await expectValidLayout();
    // The question's view loads on demand, and its plot ignores a drag until it has handles.
    const { x, y } = await waitForClickPosition(phone, 'svg[role=img]:has([data-handle])');
    await phone.dragPointer([0, 30, 60].map((offset) => ({ x: x + offset, y: y - offset })));
    await waitForText(phone, 'Vote saved');
    await clickButton(stage, 'Reveal');
    await waitForWeights(stage, 'w = (1, −1), b = 0');
    await expectValidLayout();

    await stage.pressKey('PageDown');
    await waitForText(phone, '(−1, 0)');
    await waitForText(phone, '4 of 4 seen');
    expect(await Promise.all(errorReaders.map((readErrors) => readErrors()))).toEqual(['', '']);
  });
}
