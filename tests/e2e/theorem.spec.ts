import { expect } from 'playwright/test';
import { chooseDataset, clickButton, clickMenuItem, expectVisibleText, showScene, test } from './support/fixtures.ts';

test.use({ motionPreference: 'reduce' });

test('the clicker steps through the proof, which uses the room’s data only if the run has no bias', async ({
  room,
}) => {
  const { stage } = room;
  const studentPage = await room.joinStudent();
  await showScene(stage, 'theorem', studentPage);
  await expectVisibleText(studentPage, '(R/γ)² = 13.5');
  const header = stage.locator('header');
  await expect(header).toContainText('Four points');

  const expectedLines = [
    'R = 3',
    'w* = (0.8, 0.6)',
    'rise: 1 ≥ ηγ = 0.5',
    'rise: 1.75 ≤ η²R² = 9',
    '|w| ≈ 3.162 ≤ ηR√k = 6',
    '(R/γ)² = (3/0.5)² = 36',
  ];
  for (const [index, expectedLine] of expectedLines.entries()) {
    await stage.keyboard.press('PageDown');
    await expectVisibleText(studentPage, `Proof, ${index + 1} of 6 · Example data, no bias`);
    await expect(studentPage.locator('[data-arithmetic]').filter({ hasText: expectedLine })).toBeVisible();
  }
  await expect(header).not.toContainText('Four points');
  await stage.keyboard.press('PageDown');
  await expectVisibleText(studentPage, /lengths in three dimensions/);
  await stage.keyboard.press('PageUp');
  await expectVisibleText(stage, /^Proof, 6 of 6/);

  await stage.mouse.move(200, 200);
  await stage.mouse.move(300, 300);
  await clickButton(stage, 'Options');
  await stage.getByLabel('Bias', { exact: true }).uncheck();
  await clickButton(stage, 'Apply');
  await expectVisibleText(studentPage, '(R/γ)² = 10');
  await clickButton(stage, 'Step');
  await expectVisibleText(studentPage, 'Proof, 1 of 6 · This data, no bias');
  await chooseDataset(stage, 'AND');
  await expectVisibleText(studentPage, 'Every line through the origin gets the ringed point wrong.');
});

test('the theorem scene shows its values, reflects the options, narrows the margin and proves non-separability', async ({
  room,
}) => {
  const { stage } = room;
  const studentPage = await room.joinStudent();
  await showScene(stage, 'theorem', studentPage);
  await clickButton(stage, 'This data');
  await clickMenuItem(stage, 'Finish');
  await expect(studentPage.locator('dl')).toHaveText(/^R≈1\.732.*γ≈0\.4714.*13\.5.*Updates4in all$/);

  await clickButton(stage, 'Options');
  await stage.getByLabel('Starting w₁').fill('-40');
  await clickButton(stage, 'Apply');
  await expect(studentPage.locator('dl')).toContainText(/13\.5bound from zeroBound≈[\d.]+from this start/);
  await expectVisibleText(studentPage, /does not start at zero, so \(R\/γ\)² is not its bound/);

  await clickButton(stage, 'Narrow the gap');
  await stage.getByRole('slider').fill('7');
  await expectVisibleText(studentPage, 'The run makes 1295 updates.');

  await clickButton(stage, 'This data');
  await chooseDataset(stage, 'XOR');
  await expectVisibleText(studentPage, 'No line separates this data');
  await expectVisibleText(studentPage, /two segments cross/);
  await stage.keyboard.press('PageDown');
  await expectVisibleText(studentPage, 'Gap 0.08');
});
