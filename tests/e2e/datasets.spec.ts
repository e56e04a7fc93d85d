import { expect, type Page } from 'playwright/test';
import { buildWorkbook } from '../support/workbook.ts';
import {
  getButton,
  MOBILE_OPTIONS,
  clickButton,
  clickMenuItem,
  expectVisibleText,
  test,
  submitVote,
  getWeightsLocator,
} from './support/fixtures.ts';
import { downloadText, dropFile, getElementCenter, uploadFile } from './support/browser-actions.ts';
import { findAccessibilityViolations } from './support/page-checks.ts';

test.use({ motionPreference: 'reduce' });

const getForecast = (page: Page) => page.getByLabel('Forecast');
const getCell = (page: Page, name: string) => page.getByLabel(name, { exact: true });

async function readPoints(page: Page) {
  const rows = await page.getByRole('list', { name: 'Points' }).getByRole('listitem').all();
  return Promise.all(
    rows.map(async (row) =>
      [
        await row.locator('input').first().inputValue(),
        await row.locator('input').last().inputValue(),
        await row.getByRole('button').first().innerText(),
      ].join(' '),
    ),
  );
}

test('starts a new run on points that the instructor types, and preserves the students’ scores', async ({ room }) => {
  const { stage } = room;
  const studentPage = await room.joinStudent();
  await clickButton(stage, 'Ask the class');
  await submitVote(studentPage, 'Update');
  await clickButton(stage, 'Reveal');

  await clickMenuItem(stage, 'Edit data');
  await expect(getForecast(stage)).toHaveText('4 points, separable. The run converges after 4 updates, in 3 epochs.');
  await clickButton(stage, 'Label of point 2: +1');
  await clickButton(stage, 'Label of point 4: −1');
  await expect(getForecast(stage)).toContainText('separable. The run converges');
  await clickButton(stage, 'Delete point 4');
  for (const [name, text] of Object.entries({
    'x₁ of point 1': '3',
    'x₂ of point 1': '6/2',
    'x₁ of point 3': '4',
    'x₂ of point 3': 'three',
  }))
    await getCell(stage, name).fill(text);
  await clickButton(stage, 'Label of point 3: −1');
  await expectVisibleText(stage, /^Type x₂ of point 3 as a number/);
  await getCell(stage, 'x₂ of point 3').fill('3');
  await clickButton(stage, 'Visit point 3 earlier');
  expect(await readPoints(stage)).toEqual(['3 3 +1', '4 3 +1', '1 1 −1']);
  await expect(getForecast(stage)).toContainText('7 updates, in 6 epochs');
  expect(await findAccessibilityViolations(stage)).toEqual([]);

  // Closing the editor preserves the draft and does not change the run.
  await stage.keyboard.press('Escape');
  await expect(getWeightsLocator(stage)).toHaveText('w = (1, 0), b = 1');
  await clickMenuItem(stage, 'Edit data');
  await clickButton(stage, 'Use this data');
  await clickMenuItem(stage, 'Finish');
  await expect(getWeightsLocator(studentPage)).toHaveText('w = (1, 1), b = −3');
  await expectVisibleText(studentPage, 'Score: 1 of 1');

  for (const name of ['XOR', 'Your data']) await stage.getByLabel('Dataset').selectOption(name);
  await clickButton(stage, 'Step');
  await expect(getWeightsLocator(studentPage)).toHaveText('w = (3, 3), b = 1');
});

test('edits the guide’s dataset by touch and by keyboard, with undo', async ({ server, openPage }) => {
  const page = await openPage(`${server.origin}/learn#own-data`, MOBILE_OPTIONS);
  await page.getByRole('group', { name: 'Your figure' }).getByRole('button', { name: 'Edit data' }).click();
  const plot = page.getByRole('application');
  await plot.scrollIntoViewIfNeeded();
  const getPointCenter = (index: number) =>
    getElementCenter(plot.locator('figure > div circle.fill-positive').nth(index));
  const [firstCenter, secondCenter] = [await getPointCenter(0), await getPointCenter(1)];
  const pixelsPerUnit = firstCenter.y - secondCenter.y;

  const cdpSession = await page.context().newCDPSession(page);
  await cdpSession.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [firstCenter] });
  for (const dragDistance of [0.5, 1.1])
    await cdpSession.send('Input.dispatchTouchEvent', {
      type: 'touchMove',
      touchPoints: [
        {
          x: firstCenter.x + dragDistance * pixelsPerUnit,
          y: firstCenter.y + dragDistance * pixelsPerUnit * 0.8,
        },
      ],
    });
  await cdpSession.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  await expect.poll(() => readPoints(page)).toContain('2 −1 +1');
  await page.touchscreen.tap(firstCenter.x - pixelsPerUnit, firstCenter.y + 0.8 * pixelsPerUnit);
  await expect.poll(() => readPoints(page)).toContain('0 −1 +1');

  await plot.focus();
  for (const key of ['ArrowLeft', ' ', 'Shift+P', 'p', 'Delete']) await page.keyboard.press(key);
  expect(await readPoints(page)).toEqual(['2 −1 +1', '1 1 +1', '−1 −1 −1', '−1 0 −1']);
  for (let undoCount = 0; undoCount < 6; undoCount++) await page.keyboard.press('Control+z');
  expect(await readPoints(page)).toEqual(['1 0 +1', '1 1 +1', '0 1 −1', '−1 0 −1']);
  for (const name of ['Swap labels', 'Centre']) await clickButton(page, name);
  expect(await readPoints(page)).toEqual(['0.8 −0.5 −1', '0.8 0.5 −1', '−0.2 0.5 +1', '−1.2 −0.5 +1']);
  expect(await page.getByRole('dialog').evaluate((dialog) => dialog.scrollWidth - dialog.clientWidth)).toBe(0);
});

const FLOWERS_CSV =
  'Kind;<b>length</b>;width;height\nrose;1,0;0;9\nrose;1;1;8\niris;5;5;7\ntulip;0;1;6\ntulip;-1;0;5\ntulip;NA;0;4\n';

test('prompts for the import options of a dropped file, lists the skipped rows, and labels the plot', async ({
  room,
}) => {
  const { stage } = room;
  const studentPage = await room.joinStudent();
  await dropFile(stage, FLOWERS_CSV, 'flowers.csv');
  await expectVisibleText(stage, /needs two features/);
  await expect(getButton(stage, 'Use this data')).toBeDisabled();

  const importOptions = {
    'x₁ column': '2 (<b>length</b>)',
    'x₂ column': '3 (width)',
    'Class +1': 'rose (2 rows)',
    'Class −1': 'tulip (3 rows)',
  };
  for (const [name, label] of Object.entries(importOptions)) await stage.getByLabel(name).selectOption({ label });
  await expect(stage.getByLabel('Skipped rows').getByRole('listitem')).toHaveText([
    /other class: iris\): line 4/,
    /missing value\): line 7/,
  ]);
  expect(await findAccessibilityViolations(stage)).toEqual([]);
  await clickButton(stage, 'Use this data');
  await clickMenuItem(stage, 'Finish');
  await expect(getWeightsLocator(studentPage)).toHaveText('w = (2, −1), b = 0');
  await expectVisibleText(studentPage, 'x₁: <b>length</b>');
  await expect(studentPage.getByLabel('Legend')).toContainText('+1 rose');

  await clickMenuItem(stage, 'Edit data');
  await uploadFile(stage, 'bad.csv', '1,0,1\n1,1x,1\n0,1,-1');
  await expectVisibleText(stage, 'Line 2, column 2: “1x” is not a number.');
  await clickButton(stage, 'Cancel');
  await uploadFile(
    stage,
    'book.xlsx',
    buildWorkbook({
      Data: [
        [1, 2, 1],
        [3, 4, 0],
      ],
    }),
  );
  await expect(getForecast(stage)).toContainText('2 points');
  await clickButton(stage, 'Cancel');
  await clickButton(stage, 'Paste cells');
  await stage.getByLabel('Cells').fill('0\t0\t0\n0\t1\t1\n1\t0\t1\n1\t1\t0');
  await expect(getForecast(stage)).toContainText('4 points, not separable');
  await stage.keyboard.press('Escape');
  await expect(stage.getByLabel('Dataset')).toHaveValue('flowers');
});

test('exports a setup as CSV, as a printable answer key, and as a share link that opens in the guide', async ({
  room,
  openPage,
}) => {
  const { stage } = room;
  await clickButton(stage, 'Options');
  await stage.getByLabel('Learning rate η').fill('0.5');
  await clickButton(stage, 'Apply');
  await clickMenuItem(stage, 'Edit data');

  expect(await downloadText(stage, 'Save as CSV')).toBe('\uFEFFx1,x2,label\r\n1,0,1\r\n1,1,1\r\n0,1,-1\r\n-1,0,-1\r\n');

  const newPagePromise = stage.context().waitForEvent('page');
  await clickButton(stage, 'Print the answer key');
  const answerKeyPage = await newPagePromise;
  await expectVisibleText(answerKeyPage, 'w = (1, −0.5), b = 0');
  await expect(answerKeyPage.getByRole('table')).toHaveCSS('border-collapse', 'collapse');

  await clickButton(stage, 'Share a link');
  const shareUrl = await stage.getByLabel('Link to this setup').inputValue();
  const figure = (await openPage(shareUrl)).getByRole('group', { name: 'Your figure' });
  await expect(figure).toContainText('η = 0.5');
  await expect(figure).toBeInViewport();
  await figure.getByRole('button', { name: 'Finish' }).click();
  await expect(figure.getByLabel('Weights')).toHaveText('w = (1, −0.5), b = 0');
  await expectVisibleText(await openPage(shareUrl.slice(0, -30)), /^This link is damaged/);
});
