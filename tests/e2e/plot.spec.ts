import { expect } from 'playwright/test';
import { waitForLayout, wrapPlaywrightPage } from '#tests/browsers/browser-page.ts';
import { getElementCenter } from './support/browser-actions.ts';
import { askQuestion, chooseDataset, clickButton, expectVisibleText, test } from './support/fixtures.ts';

test.use({ motionPreference: 'reduce' });

test('the legend lists only the lines that exist, and the plot keeps its size as they appear', async ({ room }) => {
  const { stage } = room;
  await stage.setViewportSize({ width: 1024, height: 768 });
  await chooseDataset(stage, 'Iris');
  const plot = stage.getByRole('img', { name: /^Plot of 100 points/ });
  const lineEntries = stage.getByLabel('Legend').getByRole('listitem').filter({ hasText: 'line' });
  await expect(plot.locator('[data-axis-title]')).toHaveText(['x₁: sepal length (cm)', 'x₂: petal length (cm)']);
  await expect(lineEntries).toHaveCount(0);
  await waitForLayout(wrapPlaywrightPage(stage));
  const initialBounds = await plot.boundingBox();

  for (const name of ['Epoch', 'Step']) await clickButton(stage, name);
  await expect(lineEntries).toHaveText(['line', 'previous line']);
  expect(await plot.boundingBox()).toEqual(initialBounds);
});

test('each candidate for the next mistake on Iris is selected by a tap, and none is emphasized before the reveal', async ({
  room,
}) => {
  const { stage } = room;
  const studentPage = await room.joinStudent();
  await chooseDataset(stage, 'Iris');
  await askQuestion(stage, 'mistake');

  const numbers = studentPage.locator('[data-visit-number]');
  await expect(numbers).toHaveCount(10);
  for (let visitNumber = 10; visitNumber >= 1; visitNumber--) {
    const { x, y } = await getElementCenter(numbers.nth(visitNumber - 1));
    await studentPage.touchscreen.tap(x, y);
    await expect(studentPage.getByLabel('The next mistake')).toHaveValue(String(visitNumber));
  }
  await expectVisibleText(studentPage, 'Vote saved');
  for (const page of [stage, studentPage]) {
    await expect(page.locator('[data-overview]')).toBeVisible();
    await expect(page.locator('[data-emphasized-point]')).toHaveCount(0);
  }

  await clickButton(stage, 'Reveal');
  await expectVisibleText(studentPage, 'Correct');
  await expect(stage.locator('[data-emphasized-point]')).toHaveCount(1);
});
