import { expect, type Locator } from 'playwright/test';
import {
  getButton,
  chooseDataset,
  clickButton,
  clickMenuItem,
  openMenu,
  expectVisibleText,
  test,
  getWeightsLocator,
} from './support/fixtures.ts';

test.use({ motionPreference: 'reduce' });

test('steps forward and back with clicker keys, without changing a select that was focused with the mouse', async ({
  room: { stage },
}) => {
  const datasetSelect = stage.getByLabel('Dataset');
  await datasetSelect.click();
  await stage.keyboard.press('Escape');
  await chooseDataset(stage, 'AND');
  await datasetSelect.focus();

  for (const key of ['PageDown', 'ArrowDown', 'ArrowRight', 's', 'PageUp']) await stage.keyboard.press(key);
  await stage.keyboard.press('b');
  await expect(getButton(stage, 'The screen is blank. Show it again')).toBeVisible();
  await expectVisibleText(stage, 'Epoch 1 (2 of 4 seen)');
  await expect(datasetSelect).toHaveValue('AND');
});

test('steps forward on Space, without activating the last clicked button', async ({ room: { stage } }) => {
  await clickButton(stage, 'Reset');
  for (const key of ['PageDown', 'Enter', 'Space']) await stage.keyboard.press(key);
  await expectVisibleText(stage, 'Epoch 1 (2 of 4 seen)');
});

test('sends the arrow keys to a select that was focused with Tab', async ({ room: { stage } }) => {
  await getButton(stage, 'Ask the class').focus();
  await stage.keyboard.press('Tab');
  await stage.keyboard.press('ArrowDown');
  await expect(stage.getByRole('banner')).toContainText('Separable');
  await expectVisibleText(stage, 'Epoch 1 (0 of 20 seen)');
});

test('handles shortcuts with the focus on any control, without discarding the run', async ({ room: { stage } }) => {
  const datasetSelect = stage.getByLabel('Dataset');
  async function focusWithTab(control: Locator) {
    await control.focus();
    for (const key of ['Shift+Tab', 'Tab']) await stage.keyboard.press(key);
    await expect(control).toBeFocused();
  }
  async function pressKeyAndExpectStep(key: string, expectedVisitedCount: number) {
    await stage.keyboard.press(key);
    await expectVisibleText(stage, `Epoch 1 (${expectedVisitedCount} of 20 seen)`);
  }

  await focusWithTab(datasetSelect);
  await pressKeyAndExpectStep('ArrowDown', 0);
  await pressKeyAndExpectStep('PageDown', 1);
  await stage.keyboard.press('a');
  await expectVisibleText(stage, '0 of 0 voted');
  await clickButton(stage, 'Cancel');
  await expect(datasetSelect).toBeEnabled();

  await focusWithTab(getButton(stage, 'Reset'));
  await pressKeyAndExpectStep('Enter', 0);
  await pressKeyAndExpectStep('PageDown', 1);
  await pressKeyAndExpectStep('Space', 2);

  // A control that discards the run does not capture Space or the arrow keys, even immediately after Tab.
  await focusWithTab(getButton(stage, 'Reset'));
  await pressKeyAndExpectStep('Space', 3);
  await focusWithTab(getButton(await openMenu(stage), 'New sample'));
  await pressKeyAndExpectStep('Space', 4);
  await focusWithTab(datasetSelect);
  await pressKeyAndExpectStep('ArrowDown', 5);
  await stage.keyboard.press('End');

  // Any other control captures those keys until the next shortcut.
  await focusWithTab(getButton(stage, 'Back'));
  await pressKeyAndExpectStep('Space', 4);
  await pressKeyAndExpectStep('ArrowRight', 5);
  await pressKeyAndExpectStep('Space', 6);
  await focusWithTab((await openMenu(stage)).getByLabel('Speed'));
  await stage.keyboard.press('ArrowDown');
  await pressKeyAndExpectStep('ArrowRight', 7);
  await pressKeyAndExpectStep('ArrowDown', 8);
  await expect((await openMenu(stage)).getByLabel('Speed')).toHaveValue('2');
  await stage.keyboard.press('Escape');
  await expect(datasetSelect).toHaveValue('Separable');

  await focusWithTab(datasetSelect);
  for (const key of ['Enter', 'ArrowUp', 'Enter']) await stage.keyboard.press(key);
  await expectVisibleText(stage, 'Epoch 1 (0 of 4 seen)');

  // The A key in a Russian keyboard layout.
  await datasetSelect.dispatchEvent('keydown', { key: 'ф', code: 'KeyA' });
  await expectVisibleText(stage, '0 of 0 voted');
});

test('with "Ask before every step", the forward key asks, ignores an immediate repeat, and then reveals', async ({
  room: { stage },
}) => {
  await clickButton(stage, 'Options');
  await stage.getByLabel('Ask before every step').check();
  await clickButton(stage, 'Close');

  const setMonotonicTime = (timeMs: number) =>
    stage.evaluate((nowMs) => {
      performance.now = () => nowMs;
    }, timeMs);
  await setMonotonicTime(1_000_000);
  for (const key of ['PageDown', 'PageDown', 'PageUp', 'q']) await stage.keyboard.press(key);
  // Commands are processed in order, so the earlier keys have been handled once the QR code is visible.
  const qrCodeOverlay = stage.getByRole('button', { name: /^QR code/ });
  await expect(qrCodeOverlay).toBeVisible();
  await stage.keyboard.press('Escape');
  await expect(qrCodeOverlay).toBeHidden();
  await expectVisibleText(stage, '0 of 0 voted');

  await setMonotonicTime(1_002_000);
  await stage.keyboard.press('PageDown');
  await expect(getWeightsLocator(stage)).toHaveText('w = (1, 0), b = 1');
});

test('blanks the screen page, unblanks it on the forward key without a step, and lists the shortcuts on ?', async ({
  room,
  openPage,
}) => {
  const { stage } = room;
  const screenPage = await openPage(`${room.joinUrl}/screen`);
  const blankOverlay = getButton(screenPage, 'The screen is blank. Show it again');
  await stage.keyboard.press('.');
  await expect(blankOverlay).toBeVisible();
  await stage.keyboard.press('PageDown');
  await expect(blankOverlay).toBeHidden();
  await expectVisibleText(stage, 'Epoch 1 (0 of 4 seen)');

  await stage.keyboard.press('?');
  await expect(stage.getByRole('dialog', { name: 'Keyboard shortcuts' })).toContainText('Blank the screen');
});

test('undoes in the editor after a click, and steps forward on Space after the dialog closes', async ({
  room: { stage },
}) => {
  await clickMenuItem(stage, 'Edit data');
  await clickButton(stage, 'Clear');
  await stage.keyboard.press('Control+z');
  await expect(stage.getByLabel('Forecast')).toContainText('4 points');
  await clickButton(stage, 'Close');
  await expect(stage.locator('dialog')).toHaveCount(0);
  await stage.keyboard.press(' ');
  await expectVisibleText(stage, 'Epoch 1 (1 of 4 seen)');
});
