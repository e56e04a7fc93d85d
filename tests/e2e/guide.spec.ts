import { expect } from 'playwright/test';
import { getSectionTitle, GUIDE_SECTION_IDS } from '#app/_features/guide/sections.ts';
import { getButton, MOBILE_OPTIONS, clickButton, expectVisibleText, test } from './support/fixtures.ts';
import { findAccessibilityViolations } from './support/page-checks.ts';

test.use({ motionPreference: 'reduce' });

test('renders the guide without JavaScript, with a target for every fragment link', async ({ server, openPage }) => {
  const page = await openPage(server.origin, { javaScriptEnabled: false });
  await page.getByRole('link', { name: 'Read the guide' }).click();
  await expect(page.getByRole('heading', { level: 2 })).toHaveText(GUIDE_SECTION_IDS.map(getSectionTitle));
  await expect(page.getByText('Frank Rosenblatt')).toBeVisible();

  const html = await page.content();
  const fragmentIds = [...html.matchAll(/href="(?:\/learn)?#([\w-]+)"/g)].map(([, id]) => id);
  expect(fragmentIds.length).toBeGreaterThan(GUIDE_SECTION_IDS.length);
  expect(fragmentIds.filter((id) => !html.includes(`id="${id}"`))).toEqual([]);
});

test('controls each figure independently, without a server connection', async ({ server, openPage }) => {
  const page = await openPage(`${server.origin}/healthz`, MOBILE_OPTIONS);
  const socketUrls: string[] = [];
  page.on('websocket', (socket) => socketUrls.push(socket.url()));
  await page.goto(`${server.origin}/learn`);
  await expectVisibleText(page, 'Soft-margin SVM');
  await expect(page.getByText('Loading…')).toHaveCount(0);
  await page.context().setOffline(true);

  // iOS zooms the page when a field with text below 16 px receives the focus.
  const fontSizes = await page
    .locator('input, select')
    .evaluateAll((fields) => fields.map((field) => parseFloat(getComputedStyle(field).fontSize)));
  expect(Math.min(...fontSizes)).toBeGreaterThanOrEqual(16);

  const getFigure = (name: string) => page.getByRole('group', { name, exact: true });
  await getFigure('The run').getByRole('button', { name: 'Epoch' }).click();
  await expect(getFigure('The run').getByLabel('Weights')).toHaveText('w = (1, −1), b = 0');
  await expect(getFigure('The neuron').getByLabel('Weights')).toHaveText('w = (0, 0), b = 0');

  const xorFigure = getFigure('XOR and hidden units');
  await xorFigure.getByRole('button', { name: 'Two hidden units' }).click();
  await xorFigure.getByLabel('Speed').selectOption('50');
  await xorFigure.getByRole('button', { name: 'Play' }).click();
  await expectVisibleText(page, 'Solved.');
  expect(socketUrls).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  expect(await findAccessibilityViolations(page)).toEqual([]);
});

test('prints the figures in their final state without controls, and restores their state afterwards', async ({
  server,
  openPage,
}) => {
  const page = await openPage(`${server.origin}/learn`);
  await expectVisibleText(page, 'Soft-margin SVM');
  await expectVisibleText(page, 'Can one perceptron learn to separate XOR?');
  const printedText = await page.evaluate(() => {
    dispatchEvent(new Event('beforeprint'));
    return document.body.textContent;
  });
  expect(printedText).toContain('Solved.');
  await page.emulateMedia({ media: 'print' });
  await expect(page.getByRole('button', { name: 'Step' })).toHaveCount(0);

  await page.evaluate(() => dispatchEvent(new Event('afterprint')));
  await expectVisibleText(page, 'Can one perceptron learn to separate XOR?');
});

test('diagnoses a student’s misconception in Practice, and persists the progress in the browser', async ({
  server,
  openPage,
}) => {
  const page = await openPage(`${server.origin}/learn#practice`, MOBILE_OPTIONS);
  const practiceRegion = page.getByRole('region', { name: 'Practice' });
  await clickButton(page, 'Start practice');

  // Simulates a student whose only error is to treat an activation of 0 as correctly classified.
  for (let questionNumber = 1; questionNumber <= 12; questionNumber++) {
    await expect(practiceRegion.getByRole('heading', { level: 3 })).toHaveText(new RegExp(`^${questionNumber}\\. `));
    const text = (await practiceRegion.innerText()).replaceAll('−', '-').replace(/\s+/g, ' ');
    const parseNumbers = (pattern: RegExp) => pattern.exec(text)?.slice(1).map(Number) ?? [];
    const [w1 = 0, w2 = 0, b = 0] = parseNumbers(/w = \((\S+), (\S+)\), b = (\S+)/);
    const [x1 = 0, x2 = 0, y = 0] = parseNumbers(/x = \((\S+), (\S+)\), y = (.1)/);
    const shouldUpdate = y * (w1 * x1 + w2 * x2 + b) < 0;
    const updateScale = shouldUpdate ? y * (parseNumbers(/η = (\S+)/)[0] ?? 1) : 0;
    const weightsText = `w = (${w1 + updateScale * x1}, ${w2 + updateScale * x2}), b = ${b + updateScale}`.replaceAll(
      '-',
      '−',
    );
    const answerButton = getButton(
      practiceRegion,
      text.includes(`${questionNumber}. Which new`) ? weightsText : shouldUpdate ? 'Update' : 'No update',
    );
    await ((await answerButton.count()) > 0 ? answerButton : practiceRegion.getByRole('button').first()).click();
    await clickButton(practiceRegion, 'Next question');
  }
  await expect(page.getByLabel('Your rule')).toContainText('You seem to treat an activation of 0 as correct.');
  expect(await findAccessibilityViolations(page)).toEqual([]);

  await page.reload();
  await clickButton(page, 'Start practice');
  await expect(page.getByLabel('Your rule')).toContainText('of 12 correct so far');
  await clickButton(page, 'Start over');
  await expect(page.getByLabel('Your rule')).toContainText('not enough evidence');
});
