import { expect } from 'playwright/test';
import { SCENE_NAMES, SCENES } from '#lib/scenes/registry.ts';
import { PROJECTOR_SIZES } from '#tests/browsers/browser-page.ts';
import {
  getButton,
  chooseDataset,
  MOBILE_OPTIONS,
  clickButton,
  clickMenuItem,
  openMenu,
  expectVisibleText,
  showScene,
  test,
  submitVote,
  getWeightsLocator,
} from './support/fixtures.ts';
import {
  findSmallViewportOverflows,
  expectProjectorLayout,
  findOverflowingElements,
  findUndescribedPlots,
  findAccessibilityViolations,
} from './support/page-checks.ts';

test.use({ motionPreference: 'reduce' });

test('every state fits three projector sizes and a mobile viewport, and meets the minimum font size', async ({
  room,
}) => {
  const { stage } = room;
  const pages = [stage];
  async function expectValidLayout() {
    await expectProjectorLayout(stage, '', [{ width: 1280, height: 720 }, ...PROJECTOR_SIZES]);
    for (const page of pages) await expect.poll(() => findOverflowingElements(page)).toEqual([]);
  }

  await expectValidLayout();
  const studentPage = await room.joinStudent({ name: 'W'.repeat(40) });
  pages.push(studentPage);
  for (const datasetName of ['Non-separable', 'Iris', 'XOR']) {
    await chooseDataset(stage, datasetName);
    await expectValidLayout();
    await clickButton(stage, 'Epoch');
    await clickButton(stage, 'Ask the class');
    await submitVote(studentPage, 'Update');
    await expectValidLayout();
    await expect(getButton(studentPage, 'No update')).toBeInViewport({ ratio: 1 });
    await clickButton(stage, 'Reveal');
    await expectVisibleText(studentPage, /^(Correct|Not this time)$/);
    await expectValidLayout();
  }
});

for (const scene of SCENE_NAMES) {
  test(`the ${scene} scene fits the projector and mobile viewports, and passes the accessibility check`, async ({
    room,
  }) => {
    const { stage } = room;
    const studentPage = await room.joinStudent({ colorScheme: 'dark' });
    await chooseDataset(stage, 'Iris');
    await showScene(stage, scene, ...(scene === 'run' ? [] : [studentPage]));
    if (SCENES[scene].views[0].controlTarget) {
      await clickMenuItem(stage, 'Finish');
      await expect(getButton(await openMenu(stage), 'Finish')).toBeDisabled();
      await stage.keyboard.press('Escape');
    }

    await expectProjectorLayout(stage);
    expect(await studentPage.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    for (const page of [stage, studentPage])
      expect([
        ...(await findAccessibilityViolations(page)),
        ...(await findUndescribedPlots(page)),
        ...(await findSmallViewportOverflows(page)),
      ]).toEqual([]);
  });
}

test('fits very long numbers on the stage without overflow', async ({ room: { stage } }) => {
  await stage.setViewportSize({ width: 1024, height: 768 });
  await chooseDataset(stage, 'Non-separable');
  await clickButton(stage, 'Options');
  await stage.getByLabel('Learning rate η').fill('0.0000123456789');
  await clickButton(stage, 'Apply');
  for (const name of ['Epoch', 'Ask the class', 'Reveal']) await clickButton(stage, name);
  await expectVisibleText(stage, /^Answer:/);
  await expectProjectorLayout(stage);
});

test('passes the accessibility check, and applies the dark colour scheme to student pages but not to the stage', async ({
  room,
  server,
  openPage,
}) => {
  const { stage } = room;
  await stage.emulateMedia({ colorScheme: 'dark' });
  const [lightPage, darkPage] = [await room.joinStudent(), await room.joinStudent({ colorScheme: 'dark' })];
  await expect(stage.locator('html')).toHaveCSS('color-scheme', 'light');
  await expect(darkPage.locator('html')).toHaveCSS('color-scheme', 'dark');

  const consolePage = await room.openConsole();
  await clickButton(consolePage, 'Ask the class');
  await submitVote(lightPage, 'Update');
  await submitVote(darkPage, 'No update');
  for (const page of [stage, consolePage, lightPage, darkPage, await openPage(server.origin)])
    expect(await findAccessibilityViolations(page)).toEqual([]);
  await clickButton(consolePage, 'Reveal');
  await expectVisibleText(darkPage, 'Not this time');
  for (const page of [stage, lightPage, darkPage]) expect(await findAccessibilityViolations(page)).toEqual([]);
  await expect(lightPage.locator('p[aria-live=polite]')).toHaveText(
    '(1, 0) was a mistake. Now w is (1, 0) and b is 1.',
  );
});

test('the student page loads at most 200 kB of compressed JavaScript, and 25 kB of HTML', async ({
  room,
  openPage,
}) => {
  const studentPage = await openPage(room.joinUrl, MOBILE_OPTIONS);
  await clickButton(studentPage, 'Join');
  await expect(getWeightsLocator(studentPage)).toBeVisible();
  const byteCount = await studentPage.evaluate(() =>
    (performance.getEntriesByType('resource') as PerformanceResourceTiming[])
      .filter(({ name }) => name.endsWith('.js'))
      .reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0),
  );
  expect(byteCount).toBeGreaterThan(0);
  expect(byteCount).toBeLessThanOrEqual(200_000);
  // The HTML contains the bootstrap script, so its size delays every join.
  const htmlByteCount = await studentPage.evaluate(
    () => (performance.getEntriesByType('navigation')[0] as PerformanceNavigationTiming).encodedBodySize,
  );
  expect(htmlByteCount).toBeLessThanOrEqual(25_000);
});
