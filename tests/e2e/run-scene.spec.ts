import { expect } from 'playwright/test';
import { chooseDataset, clickButton, expectVisibleText, getWeightsLocator, test } from './support/fixtures.ts';

test.use({ motionPreference: 'reduce' });

test('a reveal labels only the answered point until the run moves on', async ({ room }) => {
  const { stage } = room;
  const studentPage = await room.joinStudent();
  await clickButton(stage, 'Ask the class');
  await clickButton(stage, 'Reveal');
  for (const page of [stage, studentPage]) {
    await expect(page.getByLabel('Arithmetic')).toContainText('x = (1, 0), y = +1');
    await expect(page.getByRole('img', { name: /^Plot of/ })).toContainText('x = (1, 0), y = +1');
    await expect(page.getByRole('img', { name: /^Plot of/ })).not.toContainText('(1, 1)');
    await expect(page.getByText('Next point:')).toHaveCount(0);
  }

  await clickButton(stage, 'Step');
  await expect(stage.getByLabel('Arithmetic')).toContainText('x = (1, 1), y = +1');
  await expectVisibleText(stage, 'Next point: x = (0, 1), y = −1');
});

test('the weights wrap between w and b, and nowhere else', async ({ room: { stage } }) => {
  await chooseDataset(stage, 'Iris');
  await clickButton(stage, 'Step');
  const weights = getWeightsLocator(stage);
  await expect(weights).toHaveText('w = (−5.1, −1.4), b = −1');
  const lineCount = await weights.evaluate((element: HTMLElement) => {
    element.style.width = '0';
    return Math.round(element.offsetHeight / parseFloat(getComputedStyle(element).lineHeight));
  });
  expect(lineCount).toBe(2);
});
