// Tests the dataset editor's viewport, undo history and imports, and the datasets that the guide persists.
import { expect, type Locator, type Page, type Route } from 'playwright/test';
import { encodeShareFragment } from '#lib/formats/share-link.ts';
import { DEFAULT_OPTIONS } from '#lib/perceptron/setup.ts';
import {
  getButton,
  MOBILE_OPTIONS,
  clickButton,
  clickMenuItem,
  openMenu,
  expectVisibleText,
  showScene,
  test,
} from './support/fixtures.ts';
import { dropFile } from './support/browser-actions.ts';

test.use({ motionPreference: 'reduce' });

const getCustomFigure = (page: Page) => page.getByRole('group', { name: 'Your figure' });
const getPointRows = (page: Page) => page.getByRole('list', { name: 'Points' }).getByRole('listitem');
const openEditor = (figure: Locator) => figure.getByRole('button', { name: 'Edit data' }).click();

async function renameDataset(figure: Locator, name: string) {
  await openEditor(figure);
  await figure.getByLabel('Name', { exact: true }).fill(name);
  await clickButton(figure.page(), 'Use this data');
  await expect(figure.getByLabel('Dataset')).toHaveValue(name);
}

test('does not change the editor’s viewport or grid after taps at the edge of the plot', async ({
  server,
  openPage,
}) => {
  const page = await openPage(`${server.origin}/learn#own-data`, MOBILE_OPTIONS);
  await openEditor(getCustomFigure(page));
  await clickButton(page, 'Clear');
  const plot = page.getByRole('application').getByRole('img');
  await plot.scrollIntoViewIfNeeded();
  // The grid lines identify the scale and the position of the viewport.
  const readViewState = async () => ({
    bounds: await plot.boundingBox(),
    lines: await plot.locator('[class*=stroke-subtle]').evaluateAll((lines) => lines.map(({ outerHTML }) => outerHTML)),
  });
  const initialView = await readViewState();
  expect(initialView.lines.length).toBeGreaterThan(2);
  const { x, y, width, height } = initialView.bounds!;

  const taps = [
    [x + width - 4, y + 4],
    [x + 36, y + height - 26],
    [x + width - 4, y + height - 26],
  ] as const;
  for (const [index, [tapX, tapY]] of taps.entries()) {
    await page.touchscreen.tap(tapX, tapY);
    await expect(getPointRows(page)).toHaveCount(index + 1);
    expect(await readViewState()).toEqual(initialView);
  }

  // A typed point widens the viewport, but the snap interval does not change.
  await page.getByLabel('x₁ of point 1').fill('80');
  await expect.poll(async () => (await readViewState()).lines).not.toEqual(initialView.lines);
  await expect(page.getByLabel('Snap to').locator(':checked')).toHaveText('Snap to 1');
});

test('undoes with any focus and keyboard layout, resets the import options for new cells, and restores a draft', async ({
  server,
  openPage,
}) => {
  const page = await openPage(`${server.origin}/learn#own-data`);
  await openEditor(getCustomFigure(page));
  await clickButton(page, 'Delete point 4');
  await expect(page.getByRole('application')).toBeFocused();
  await page.keyboard.press('Control+z');
  await expect(getPointRows(page)).toHaveCount(4);

  const cell = page.getByLabel('x₁ of point 1');
  await cell.fill('7');
  await cell.dispatchEvent('keydown', { key: 'я', code: 'KeyZ', ctrlKey: true });
  await expect(cell).toHaveValue('1');
  await page.getByRole('application').dispatchEvent('keydown', { key: 'т', code: 'KeyN' });
  await expect(page.getByText(/^Point 1: /)).toBeAttached();
  await page.getByLabel('Seed').fill('x');
  await expect(getButton(page, 'Shuffle')).toBeDisabled();
  await page.getByLabel('Seed').fill('７');
  await clickButton(page, 'Shuffle');
  await clickButton(page, 'Delete point 1');

  await clickButton(page, 'Paste cells');
  const positiveClassOption = page.getByLabel('Class +1').locator(':checked');
  await page.getByLabel('Cells').fill('1,0,cat\n0,1,dog');
  await page.getByLabel('Class +1').selectOption({ label: 'cat (1 row)' });
  await page.getByLabel('Cells').pressSequentially('\n2,2,cat');
  await expect(positiveClassOption).toHaveText('cat (2 rows)');
  await page.getByLabel('Cells').fill('5,0,cat\n0,5,dog');
  await expect(positiveClassOption).toHaveText('dog (1 row)');

  await page.reload();
  await openEditor(getCustomFigure(page));
  await expect(getPointRows(page)).toHaveCount(4);
  await clickButton(page, 'Restore it');
  await expect(getPointRows(page)).toHaveCount(3);
  await clickButton(page, 'Use this data');
  await openEditor(getCustomFigure(page));
  await expect(getPointRows(page)).toHaveCount(3);
  await expect(getButton(page, 'Restore it')).toBeHidden();
});

test('persists each guide figure’s dataset, and keeps a share link’s dataset and edits separate from it', async ({
  server,
  openPage,
}) => {
  const page = await openPage(`${server.origin}/learn`);
  const [neuronFigure, customFigure] = [page.getByRole('group', { name: 'The neuron' }), getCustomFigure(page)];
  await renameDataset(neuronFigure, 'For the neuron');
  await renameDataset(customFigure, 'Custom');

  const fragment = encodeShareFragment({
    dataset: { name: 'Shared', points: [['1', '2', 1]] },
    options: DEFAULT_OPTIONS,
  });
  await page.goto(`${server.origin}/learn${fragment}`);
  await expect(customFigure.getByLabel('Dataset')).toHaveValue('Shared');
  await renameDataset(customFigure, 'Shared, edited');
  await expect.poll(() => new URL(page.url()).hash).not.toBe(fragment);
  await page.reload();
  await expect(neuronFigure.getByLabel('Dataset')).toHaveValue('For the neuron');
  await expect(customFigure.getByLabel('Dataset')).toHaveValue('Shared, edited');

  await clickButton(page, 'Back to my data');
  await expect(customFigure.getByLabel('Dataset')).toHaveValue('Custom');
  await page.goBack();
  await clickButton(page, 'Replace my data with it');
  await expect(page).toHaveURL(/#own-data$/);
  await page.reload();
  await expect(customFigure.getByLabel('Dataset')).toHaveValue('Shared, edited');

  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException('The storage is full.', 'QuotaExceededError');
    };
  });
  await renameDataset(customFigure, 'Over quota');
  await expectVisibleText(page, /a reload would lose your data/);
});

test('opens the import preview for a file dropped on a scene with a fixed dataset, except during a vote', async ({
  room: { stage },
}) => {
  await clickButton(stage, 'Ask the class');
  await expect(getButton(stage, 'Reveal')).toBeEnabled();
  await dropFile(stage, '1,0,1');
  await expectVisibleText(stage, 'Reveal or cancel the question, then drop the file again.');
  await clickButton(stage, 'Reveal');

  for (const scene of ['endings', 'xor'] as const) {
    await showScene(stage, scene);
    await expect(await openMenu(stage)).not.toContainText('Edit data');
    await stage.keyboard.press('Escape');
    await dropFile(stage, '1,0,1\n0,1,-1');
    await expect(stage.getByLabel('Forecast')).toContainText('2 points');
    await clickButton(stage, 'Use this data');
    await expect(stage.getByLabel('Scene')).toHaveValue('run');
    await expect(stage.getByLabel('Dataset')).toHaveValue('dropped');
  }
});

test('reports that the editor or the share link could not be loaded, and loads it on a retry', async ({
  room: { stage },
}) => {
  async function expectLoadError(buttonName: string) {
    await stage.route('**/*.js', (route) => route.abort());
    await clickButton(stage, buttonName);
    await expect(stage.getByRole('dialog').getByRole('alert')).toHaveText('The server did not answer. Try again.');
    await stage.unrouteAll();
  }

  await openMenu(stage);
  await expectLoadError('Edit data');
  await clickButton(stage, 'Close');
  await clickMenuItem(stage, 'Edit data');
  await expect(getPointRows(stage)).toHaveCount(4);
  await expectLoadError('Share a link');

  // The earlier error is cleared while the retry is pending.
  const retryRequest = Promise.withResolvers<Route>();
  await stage.route('**/*.js', retryRequest.resolve, { times: 1 });
  await clickButton(stage, 'Share a link');
  await expect(stage.getByRole('dialog').getByRole('alert')).toBeHidden();
  await (await retryRequest.promise).continue();
  await expect(stage.getByLabel('Link to this setup')).toBeVisible();
});
