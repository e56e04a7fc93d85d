import { expect, type Page } from 'playwright/test';
import { waitForLayout, wrapPlaywrightPage } from '#tests/browsers/browser-page.ts';
import {
  chooseDataset,
  clickButton,
  clickMenuItem,
  expectVisibleText,
  getButton,
  getWeightsLocator,
  openMenu,
  test,
} from './support/fixtures.ts';
import { findAccessibilityViolations } from './support/page-checks.ts';

test.use({ motionPreference: 'reduce' });

const getBar = (stage: Page) => stage.getByRole('navigation', { name: 'Controls' });

const listControlNames = (stage: Page) =>
  getBar(stage)
    .locator('button, select, a')
    .evaluateAll((controls) => controls.map((control) => control.ariaLabel ?? control.textContent));

test('has 11 controls before and during a vote, and fits every question type and dataset at 1024×768', async ({
  room: { stage },
}) => {
  await stage.setViewportSize({ width: 1024, height: 768 });
  await waitForLayout(wrapPlaywrightPage(stage));
  const expectedNames = [
    'Back',
    'Step',
    'Epoch',
    'Play',
    'Reset',
    'Question',
    'Ask the class',
    'Reveal',
    'Dataset',
    'Options',
    'More',
  ];
  expect(await listControlNames(stage)).toEqual(expectedNames);

  // A select's intrinsic width is that of its longest option.
  const truncatedNames = await getBar(stage)
    .locator('select')
    .evaluateAll((selects) =>
      selects.flatMap((select) => {
        const copy = select.cloneNode(true) as HTMLElement;
        Object.assign(copy.style, { position: 'absolute', width: 'max-content' });
        select.after(copy);
        const isTruncated = copy.clientWidth > select.clientWidth;
        copy.remove();
        return isTruncated ? [select.ariaLabel] : [];
      }),
    );
  expect(truncatedNames).toEqual([]);
  await expect(getButton(stage, 'More')).toBeInViewport({ ratio: 1 });

  const revealBox = await getButton(stage, 'Reveal').boundingBox();
  await clickButton(stage, 'Ask the class');
  await expect.poll(() => listControlNames(stage)).toEqual(expectedNames.with(5, 'Cancel'));
  expect(await getButton(stage, 'Reveal').boundingBox()).toEqual(revealBox);
});

test('operates More by keyboard, and closes it on Escape, an outside click and a clicker key', async ({
  room: { stage },
}) => {
  const moreButton = getButton(stage, 'More');
  await moreButton.press('Enter');
  await expect(getButton(stage, 'Finish')).toBeFocused();
  expect(await findAccessibilityViolations(stage)).toEqual([]);
  for (const key of ['ArrowUp', 'Space']) await stage.keyboard.press(key);
  await expect(stage.getByRole('dialog', { name: 'Keyboard shortcuts' })).toBeVisible();
  await stage.keyboard.press('Escape');
  await expect(moreButton).toBeFocused();

  for (const key of ['Enter', 'Escape']) await stage.keyboard.press(key);
  await expect(moreButton).toHaveAttribute('aria-expanded', 'false');
  await expect(moreButton).toBeFocused();

  const menu = await openMenu(stage);
  await stage.getByRole('group', { name: 'Room code' }).click();
  await expect(menu).toBeHidden();

  await openMenu(stage);
  await stage.keyboard.press('ArrowDown');
  await expect(menu).toBeHidden();
  await expect(getWeightsLocator(stage)).toHaveText('w = (1, 0), b = 1');
});

test('hides the controls on a clicker key without resizing the slide, until a pointer movement, a click or Tab', async ({
  room: { stage },
}) => {
  const bar = getBar(stage);
  async function hideControls() {
    await stage.keyboard.press('PageDown');
    await expect(bar).toHaveCSS('opacity', '0');
  }
  await stage.mouse.move(300, 300);
  const slideBox = await stage.getByRole('main').boundingBox();

  await hideControls();
  await expect(bar).toHaveCSS('animation-name', 'none');
  expect(await stage.getByRole('main').boundingBox()).toEqual(slideBox);
  // The event that a browser sends when the layout changes under a stationary pointer, and then a vibration.
  for (const x of [300, 302]) await stage.mouse.move(x, 300);
  await expect(bar).toHaveCSS('opacity', '0');
  await stage.mouse.move(320, 300);
  await expect(bar).toHaveCSS('opacity', '1');

  await hideControls();
  await stage.keyboard.press('Tab');
  await expect(bar).toHaveCSS('opacity', '1');

  await stage.emulateMedia({ reducedMotion: 'no-preference' });
  await hideControls();
  await expect(bar).toHaveCSS('animation-name', 'slide-away');
  await clickButton(stage, 'Step');
  await expectVisibleText(stage, 'Epoch 1 (4 of 4 seen)');
  await expect(bar).toHaveCSS('opacity', '1');
});

test('only shows the controls on the first tap of a hidden Reset', async ({ room, openPage }) => {
  const localEntries = await room.stage.evaluate(() => Object.entries<string>(localStorage));
  const stage = await openPage(
    room.stage.url(),
    { viewport: { width: 1024, height: 768 }, hasTouch: true },
    localEntries,
  );
  await expect(getWeightsLocator(stage)).toBeVisible();
  await stage.keyboard.press('PageDown');
  await expect(getBar(stage)).toHaveCSS('opacity', '0');
  for (const name of ['Reset', 'Step']) await getButton(stage, name).tap();
  await expectVisibleText(stage, 'Epoch 1 (2 of 4 seen)');
});

test('ignores the back key at the start of the run unless it is held, and toggles the run history', async ({
  room: { stage },
}) => {
  const sceneSelect = stage.getByLabel('Scene');
  await stage.keyboard.press('PageUp');
  // Commands are processed in order, so the key has been handled once the dataset has changed.
  await chooseDataset(stage, 'AND');
  await expect(sceneSelect).toHaveValue('run');
  for (let repeatIndex = 0; repeatIndex < 2; repeatIndex++) await stage.keyboard.down('PageUp');
  await stage.keyboard.up('PageUp');
  await expect(sceneSelect).toHaveValue('explore');

  const historyTable = stage.getByRole('columnheader', { name: 'update?' });
  await clickMenuItem(stage, 'Run history');
  await expect(historyTable).toBeVisible();
  await stage.keyboard.press('1');
  await expect(historyTable).toBeHidden();
  await stage.keyboard.press('h');
  await expect(historyTable).toBeVisible();
});
