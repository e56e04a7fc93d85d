// Checks that the answers and settings that a page displays match what the server has stored.
import { expect, type Page } from 'playwright/test';
import {
  askQuestion,
  getButton,
  chooseDataset,
  clickButton,
  expectVisibleText,
  showScene,
  test,
} from './support/fixtures.ts';

async function expectFieldValues(page: Page, expectedValues: string[]) {
  for (const [index, value] of expectedValues.entries())
    await expect(page.getByRole('textbox').nth(index)).toHaveValue(value);
}

test('displays the saved weights after voting closes, in a second round and in a second tab', async ({ room }) => {
  const { stage } = room;
  const studentPage = await room.joinStudent();
  const secondTab = await studentPage.context().newPage();
  await secondTab.goto(room.joinUrl);
  await askQuestion(stage, 'weights-typed');
  await secondTab.getByLabel('New w₁').fill('7');
  for (const [name, inputText] of Object.entries({ 'w₁': '0', 'w₂': '０', b: '2/2' }))
    await studentPage.getByLabel(`New ${name}`).fill(inputText);
  await clickButton(studentPage, 'Send');
  await expectVisibleText(studentPage, 'Vote saved');
  await expectVisibleText(secondTab, 'Your earlier answer counts.');

  await studentPage.getByLabel('New b').fill('-1');
  await expectVisibleText(studentPage, 'Not sent yet');
  await clickButton(stage, 'Close and discuss');
  for (const page of [studentPage, secondTab]) {
    await expectVisibleText(page, 'Vote saved');
    await expectFieldValues(page, ['0', '0', '1']);
  }

  await clickButton(stage, 'Vote again');
  await studentPage.getByLabel('New b').fill('-2');
  await studentPage.keyboard.press('Enter');
  await expectVisibleText(secondTab, 'Vote saved');
  await expectFieldValues(secondTab, ['0', '0', '−2']);
});

test('resubmits a line in a later round, with its button or with a tap on the plot', async ({ room }) => {
  const { stage } = room;
  const studentPage = await room.joinStudent();
  async function startNextRound() {
    await clickButton(stage, 'Close and discuss');
    await expectVisibleText(studentPage, /^Voting is closed/);
    await clickButton(stage, 'Vote again');
    await expectVisibleText(stage, '0 of 1 voted');
  }
  for (const name of ['Step', 'Step']) await clickButton(stage, name);
  await askQuestion(stage, 'line');
  await clickButton(stage, 'Close and discuss');
  await expectVisibleText(studentPage, 'Voting is closed. No vote from you.');
  await expect(studentPage.getByText('Your line:')).toBeHidden();

  await clickButton(stage, 'Vote again');
  await studentPage.getByRole('slider', { name: 'Shift' }).and(studentPage.locator(':enabled')).press('ArrowRight');
  await expectVisibleText(studentPage, 'Vote saved');
  await startNextRound();
  await expect(studentPage.getByRole('slider', { name: 'Shift' })).toBeInViewport({ ratio: 1 });
  await clickButton(studentPage, 'Send again');
  await expectVisibleText(stage, '1 of 1 voted');

  await startNextRound();
  await expect(getButton(studentPage, 'Send again')).toBeVisible();
  await studentPage.locator('polygon.cursor-pointer').tap();
  await expectVisibleText(stage, '1 of 1 voted');
  await expectVisibleText(studentPage, 'Vote saved');
  await expectVisibleText(studentPage, 'Your line: x₁ = −0.96');
});

test('votes for a point when its number is tapped, in portrait and landscape', async ({ room }) => {
  const { stage } = room;
  const studentPage = await room.joinStudent({ reducedMotion: 'reduce' });
  await chooseDataset(stage, 'Separable');
  for (const name of ['Step', 'Step']) await clickButton(stage, name);
  await askQuestion(stage, 'mistake');
  const mistakeSelect = studentPage.getByLabel('The next mistake');
  for (const viewportSize of [studentPage.viewportSize()!, { width: 640, height: 360 }]) {
    await studentPage.setViewportSize(viewportSize);
    for (let pointNumber = 1; pointNumber <= 20; pointNumber++) {
      // `force` skips the hit-target check, because an overlay above the label receives the tap.
      const pointLabel = studentPage.locator('[data-visit-number]').getByText(String(pointNumber), { exact: true });
      await pointLabel.tap({ force: true });
      await expect(mistakeSelect).toHaveValue(String(pointNumber));
    }
  }

  await clickButton(stage, 'Close and discuss');
  await clickButton(stage, 'Vote again');
  await expectVisibleText(stage, '0 of 1 voted');
  await clickButton(studentPage, 'Send again');
  await expectVisibleText(stage, '1 of 1 voted');
  await expect(mistakeSelect).toHaveValue('20');
});

test('marks unapplied options in the console, and parses full-width digits', async ({ room }) => {
  const consolePage = await room.openConsole();
  const epochLimitInput = consolePage.getByLabel('Epoch limit');
  for (const inputText of ['５０', '050']) {
    await epochLimitInput.fill(inputText);
    await expectVisibleText(consolePage, 'Not applied yet.');
    await clickButton(consolePage, 'Apply');
    await expect(epochLimitInput).toHaveValue('50');
    await expect(consolePage.getByText('Not applied yet.')).toBeHidden();
  }
});

test('never renders a mid-epoch state in a table of whole epochs', async ({ room: { stage } }) => {
  /** Clicks Step, and returns the text of `selector` in the first render after the click. */
  async function readTextAfterStep(selector: string) {
    const firstRender = await stage.locator(selector).evaluateHandle((table) => ({
      text: new Promise((resolve) => {
        const options = { subtree: true, childList: true, characterData: true };
        new MutationObserver(() => resolve((table as HTMLElement).innerText)).observe(table, options);
      }),
    }));
    await clickButton(stage, 'Step');
    return firstRender.evaluate(({ text }) => text);
  }

  await chooseDataset(stage, 'XOR');
  await showScene(stage, 'endings');
  await clickButton(stage, 'Show a table');
  expect(await readTextAfterStep('[aria-label="The three runs"]')).toMatch(/In the last epoch\t\d+\t\d+\t4\n/);
  await showScene(stage, 'losses');
  await expectVisibleText(stage, 'Pocket perceptron');
  expect(await readTextAfterStep('[aria-label="The four learners"]')).toMatch(/Perceptron\t0% /);
});
