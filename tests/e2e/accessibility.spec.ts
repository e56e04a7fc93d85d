// Checks the accessibility of the pages and dialogs that the scene and question tests do not cover, and of forced
// colours, reduced motion and live regions.
import { expect, type Page } from 'playwright/test';
import {
  getButton,
  chooseDataset,
  MOBILE_OPTIONS,
  clickButton,
  clickMenuItem,
  openMenu,
  expectVisibleText,
  test,
  submitVote,
  getWeightsLocator,
} from './support/fixtures.ts';
import { findSmallViewportOverflows, findAccessibilityViolations } from './support/page-checks.ts';

test.use({ motionPreference: 'reduce' });

async function expectAccessibleLayout(page: Page, description: string) {
  expect(
    [...(await findAccessibilityViolations(page)), ...(await findSmallViewportOverflows(page))],
    description,
  ).toEqual([]);
}

test('the home, error, guide and room entry pages meet WCAG 2.2 AA in both colour schemes, and fit small viewports', async ({
  room,
  server,
  openPage,
}) => {
  const page = await openPage(server.origin, MOBILE_OPTIONS);
  await expectAccessibleLayout(page, 'home');
  await clickButton(page, 'Start a room');
  await expect(page.getByRole('dialog')).toBeVisible();
  await expectAccessibleLayout(page, 'password');

  const headingsByPath = {
    '/nowhere/at/all': /no such page|not found|nothing/i,
    '/ZZZZZZ': /no room/,
    '/learn': /perceptron/i,
    [`/${room.code}/stage`]: /instructor’s/,
    [`/${room.code}/console`]: /remote/,
    [`/${room.code}/screen`]: /The run/,
    [`/${room.code}`]: /^Room \w/,
  };
  for (const [path, heading] of Object.entries(headingsByPath)) {
    await page.goto(server.origin + path);
    await expect(page.getByRole('heading', { level: 1 })).toHaveText(heading);
    await expectAccessibleLayout(page, path);
  }
});

test('the dialogs, the console, the report and an ended room meet WCAG 2.2 AA, and fit small viewports', async ({
  room,
}) => {
  const { stage } = room;
  const studentPage = await room.joinStudent();
  await clickButton(stage, 'Ask the class');
  await submitVote(studentPage, 'Update');
  await clickButton(stage, 'Reveal');
  const consolePage = await room.openConsole();
  await expectAccessibleLayout(consolePage, 'console');

  const dialogTriggers = [
    ...['Options', 'Address', 'Pair a phone', 'Keyboard shortcuts'].map((name) => getButton(stage, name)),
    consolePage.getByLabel('Roster').getByRole('button'),
    getButton(consolePage, 'Remove several…'),
    getButton(studentPage, 'Score: 1 of 1'),
  ];
  for (const trigger of dialogTriggers) {
    const page = trigger.page();
    if (page === stage && !(await trigger.isVisible())) await openMenu(stage);
    await trigger.click();
    await expect(page.getByRole('dialog')).toBeVisible();
    await expectAccessibleLayout(page, String(trigger));
    await page.keyboard.press('Escape');
  }

  for (const name of ['End room', 'End it now']) await clickButton(consolePage, name);
  await expect(getButton(consolePage, 'CSV by student')).toBeVisible();
  for (const page of [stage, consolePage, studentPage]) await expectAccessibleLayout(page, `ended: ${page.url()}`);
});

test('distinguishes the selected answer in forced colours, and runs no animation with reduced motion', async ({
  room,
}) => {
  const studentPage = await room.joinStudent({ forcedColors: 'active', reducedMotion: 'reduce' });
  await clickButton(room.stage, 'Ask the class');
  await submitVote(studentPage, 'Update');
  const readBackgroundColor = (name: string) =>
    getButton(studentPage, name).evaluate((element) => getComputedStyle(element).backgroundColor);
  expect(await readBackgroundColor('Update')).not.toBe(await readBackgroundColor('No update'));
  await clickButton(room.stage, 'Reveal');
  await expectVisibleText(studentPage, 'Correct');

  const frameStatesHandle = await studentPage.evaluateHandle(() => {
    const frameStates = new Set<string | null>();
    const recordFrame = () => {
      frameStates.add(
        `${document.querySelector('figure > div > svg > g > polyline.stroke-foreground')?.getAttribute('points')} ${document.getAnimations().length}`,
      );
      requestAnimationFrame(recordFrame);
    };
    recordFrame();
    return frameStates;
  });
  await clickMenuItem(room.stage, 'Finish');
  await expect(getWeightsLocator(studentPage)).toHaveText('w = (2, −1), b = 0');
  await expect(studentPage.locator('p[aria-live=polite]')).toContainText('The run is over');
  expect(await frameStatesHandle.evaluate((states) => [...states])).toEqual([
    expect.stringMatching(/\d 0$/),
    expect.stringMatching(/\d 0$/),
  ]);
});

test('limits live region announcements during Play, and announces the state after Pause', async ({ room }) => {
  const { stage } = room;
  await chooseDataset(stage, 'Non-separable');
  const studentPage = await room.joinStudent({ reducedMotion: 'no-preference' });
  const liveRegion = studentPage.locator('p[aria-live=polite]');
  await expect(liveRegion).toContainText('At the start');
  const announcementsHandle = await liveRegion.evaluateHandle((region) => {
    const announcements: string[] = [];
    new MutationObserver(() => region.textContent && announcements.push(region.textContent)).observe(region, {
      childList: true,
      characterData: true,
      subtree: true,
    });
    return announcements;
  });

  await clickButton(stage, 'Play');
  await expect(studentPage.locator('header')).toContainText(/\b7 of/, {
    timeout: 20_000,
  });
  await clickButton(stage, 'Pause');
  await expect(liveRegion).toContainText('mistake');
  expect((await announcementsHandle.jsonValue()).length).toBeLessThanOrEqual(2);
});
