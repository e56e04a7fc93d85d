import { expect } from 'playwright/test';
import { clickButton, clickMenuItem, expectVisibleText, getButton, showScene, test } from './support/fixtures.ts';

test('a clicker goes from one perceptron on XOR to the proof, the hidden units and their coordinates', async ({
  room,
}) => {
  const { stage } = room;
  const studentPage = await room.joinStudent();
  await showScene(stage, 'xor', studentPage);
  await stage.keyboard.press('PageUp');
  await expectVisibleText(studentPage, 'Can one perceptron learn to separate XOR?');
  await clickButton(stage, 'Epoch');
  await expectVisibleText(studentPage, 'It is back at the start, so it never converges');
  await expect(studentPage.getByRole('table', { name: 'One epoch on XOR' }).getByRole('row').last()).toHaveText(
    '(1, 1)−1yes(0, 0)0',
  );

  for (const expectedHeadline of ['No line separates XOR', 'A network with two hidden units']) {
    await stage.keyboard.press('PageDown');
    await expectVisibleText(stage, expectedHeadline);
  }
  await clickMenuItem(stage, 'Finish');
  await expectVisibleText(stage, 'Solved.');
  await expectVisibleText(stage, 'Two hidden units draw two lines');
  await stage.keyboard.press('PageDown');
  await expectVisibleText(studentPage, 'In the new coordinates, one line is enough');
});

test('the console states the separability of the room’s dataset only below a scene that draws it', async ({ room }) => {
  const separabilityNote = (await room.openConsole()).getByText('A line separates these points.');
  await expect(separabilityNote).toBeVisible();
  await showScene(room.stage, 'xor');
  await expect(separabilityNote).toBeHidden();
});

test('the glossary shows one term, which the clicker, the keyboard and a student can each change', async ({ room }) => {
  const { stage } = room;
  const studentPage = await room.joinStudent();
  await showScene(stage, 'glossary', studentPage);
  await expect(stage.getByRole('heading', { name: 'Activation' })).toBeVisible();
  await stage.keyboard.press('PageDown');
  await expect(studentPage.getByRole('heading', { name: 'Decision boundary' })).toBeVisible();

  await getButton(stage, 'Define Margin').press('Enter');
  await expect(studentPage.getByRole('heading', { name: 'Margin' })).toBeVisible();
  await clickButton(studentPage, 'Define Backpropagation');
  await expectVisibleText(studentPage, /^The chain rule/);
  await expect(getButton(stage, 'Define Margin')).toHaveAttribute('aria-pressed', 'true');
  await expect(stage.locator('main')).not.toContainText('The chain rule');
});
