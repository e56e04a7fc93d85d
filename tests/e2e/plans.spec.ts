import { expect } from 'playwright/test';
import { getBuiltInPlan } from '#lib/room/plan/built-in-plans.ts';
import {
  getButton,
  MOBILE_OPTIONS,
  clickButton,
  expectVisibleText,
  startRoom,
  test,
  getWeightsLocator,
} from './support/fixtures.ts';
import { downloadText } from './support/browser-actions.ts';
import { findOverflowingElements, findAccessibilityViolations } from './support/page-checks.ts';

test.use({ motionPreference: 'reduce' });

test('runs the 15-minute plan with only the forward key, and shows the notes only in the console', async ({ room }) => {
  const { stage } = room;
  const studentPage = await room.joinStudent();
  const consolePage = await room.openConsole();
  await clickButton(stage, 'Choose a plan');
  await clickButton(stage, '15-minute plan');
  await expect(stage.getByRole('dialog')).toBeHidden();
  await expect(consolePage.getByLabel(/^The clicker follows/)).toBeChecked();
  await expect(getButton(stage, 'Forward: Begin the plan')).toBeVisible();

  for (const stop of getBuiltInPlan(15).stops) {
    await stage.keyboard.press('PageDown');
    await expect(consolePage.getByLabel('Speaker notes')).toHaveText(stop.notes);
    await expect(stage.locator('body')).not.toContainText(stop.notes);
    if (!stop.question) continue;
    await expectVisibleText(stage, '0 of 1 voted');
    // Advances the monotonic clock past the debounce interval of the forward key.
    await stage.evaluate(() => {
      const getTime = performance.now.bind(performance);
      performance.now = () => getTime() + 2000;
    });
    await stage.keyboard.press('PageDown');
    await expectVisibleText(studentPage, 'No vote from you');
  }
  await stage.keyboard.press('PageDown');
  await expectVisibleText(stage, 'That was the last stop of the plan.');
});

test('builds, saves and loads a plan, and reuses it in a new room', async ({ room }) => {
  const { stage, code } = room;
  const consolePage = await room.openConsole();
  const stops = consolePage.getByRole('list', { name: 'Stops' }).getByRole('listitem');
  for (const name of ['Add a stop here', 'Step', 'Add a stop here', 'Epoch', 'Add a stop here'])
    await clickButton(consolePage, name);
  await stops.nth(1).getByRole('button').first().click();
  await clickButton(consolePage, 'Delete');
  await expect(stops).toHaveText([/t = 0/, /t = 4/]);
  await stops.nth(1).getByRole('button').first().click();
  await clickButton(consolePage, 'Move up');
  await consolePage.getByLabel('Ask at this stop').selectOption('mistake');
  await expect(stops).toHaveText([/next mistake.*t = 4/, /t = 0/]);
  expect(await findAccessibilityViolations(consolePage)).toEqual([]);

  // Typing must not trigger shortcuts, and notes are saved without a button.
  await consolePage.getByLabel('Notes', { exact: true }).pressSequentially('A short <b>pause</b> é');
  const planJson = await downloadText(consolePage, 'Save the plan');

  const uploadPlan = (buffer: Buffer) =>
    consolePage.locator('input[type=file]').setInputFiles({ name: 'plan.json', mimeType: 'application/json', buffer });
  await uploadPlan(Buffer.from(planJson.replace('"version": 1', '"version": 7')));
  await expectVisibleText(consolePage, /needs a newer Perceptron Live/);
  await clickButton(consolePage, '50-minute plan');
  await clickButton(consolePage, 'Discard it');
  await expect(stops).toHaveCount(getBuiltInPlan(50).stops.length);
  await uploadPlan(Buffer.from(`\uFEFF${planJson}`, 'utf16le'));
  await clickButton(consolePage, 'Discard it');
  await expect(stops).toHaveCount(2);

  await stage.goto(new URL('/', stage.url()).href);
  await clickButton(stage, 'Teach this again');
  await expect(getWeightsLocator(stage)).toBeVisible();
  await expect(stage.getByLabel('Room code')).not.toHaveText(code);
  const newConsolePage = await room.openConsole();
  await clickButton(newConsolePage, 'Forward');
  await expect(newConsolePage.getByLabel('Speaker notes')).toHaveText('A short <b>pause</b> é');
  await expectVisibleText(stage, 'Which point is the next mistake?');
});

test.describe('with seeded questions', () => {
  test.use({ isServerSeeded: true });

  test('Rehearse creates a room that is labelled as simulated on every page, and that a real student can join', async ({
    server,
    openPage,
  }) => {
    const stage = await openPage(server.origin, { viewport: { width: 1024, height: 768 } });
    await startRoom(stage, server.password, 'Rehearse');
    await expectVisibleText(stage, '60 students joined');
    const joinUrl = `${server.origin}/${await stage.getByLabel('Room code').innerText()}`;
    const [studentPage, screenPage, consolePage] = [
      await openPage(joinUrl, MOBILE_OPTIONS),
      await openPage(`${joinUrl}/screen`),
      await stage.context().newPage(),
    ];
    await consolePage.goto(`${joinUrl}/console`);
    await clickButton(consolePage, 'No, show the console');
    await clickButton(consolePage, 'Report');
    await expectVisibleText(consolePage, 'CSV by student');
    await expect(consolePage.getByRole('heading', { name: 'Gradebook' })).toBeHidden();
    await clickButton(consolePage, 'Controls');
    await expectVisibleText(studentPage, 'Simulated class');
    await clickButton(studentPage, 'Join');
    await expectVisibleText(studentPage, 'No score yet');

    await clickButton(consolePage, 'Ask a diagnostic question');
    await expectVisibleText(stage, '60 of 61 voted');
    await expect(getButton(consolePage, 'Ask a diagnostic question')).toBeDisabled();
    await clickButton(stage, 'Reveal');
    await expect(consolePage.getByLabel('Diagnosis')).toContainText('60 voters on 1 question');
    await clickButton(consolePage, 'Report');
    for (const page of [stage, screenPage, studentPage, consolePage]) await expectVisibleText(page, 'Simulated class');
    for (const page of [stage, studentPage]) await expect.poll(() => findOverflowingElements(page)).toEqual([]);
  });
});

test('navigates a plan with the mouse, and shows the current stop on the stage without overflow', async ({
  server,
  openPage,
}) => {
  const stage = await openPage(server.origin, { viewport: { width: 1024, height: 768 } });
  const code = await startRoom(stage, server.password, 'Rehearse');
  await clickButton(stage, 'Choose a plan');
  await clickButton(stage, '50-minute plan');
  await expect(stage.getByRole('dialog')).toBeHidden();
  await clickButton(stage, 'Options');
  await stage.getByLabel('For credit?').check();
  await expect(getButton(stage, 'End room')).toBeInViewport({ ratio: 1 });
  await clickButton(stage, 'Close');
  await clickButton(stage, 'Forward: Begin the plan');
  const { stops } = getBuiltInPlan(50);
  for (let stopNumber = 1; !stops[stopNumber - 1]!.question; stopNumber++)
    await clickButton(stage, `Forward: ${stopNumber} of ${stops.length}`);
  await expectVisibleText(stage, /of 60 voted$/);

  const consolePage = await stage.context().newPage();
  await consolePage.setViewportSize({ width: 1366, height: 768 });
  await consolePage.goto(`${server.origin}/${code}/console`);
  await clickButton(consolePage, 'No, show the console');
  await clickButton(stage, 'Cancel');
  await clickButton(consolePage, 'Go to stop 27');
  await expect(getButton(stage, `Forward: 27 of ${stops.length}`)).toBeVisible();
  await expect.poll(() => findOverflowingElements(stage)).toEqual([]);
  await consolePage.reload();
  await clickButton(consolePage, 'No, show the console');
  await expect(getButton(consolePage, 'Go to stop 27')).toBeInViewport();
});
