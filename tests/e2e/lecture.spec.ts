import { expect } from 'playwright/test';
import {
  getButton,
  chooseDataset,
  MOBILE_OPTIONS,
  clickButton,
  clickMenuItem,
  openMenu,
  expectVisibleText,
  test,
  submitVote,
  getWeightsLocator,
} from './support/fixtures.ts';

test('runs the four-point lecture on a stage, a screen and three student pages', async ({ room, openPage }) => {
  const { stage } = room;
  await expectVisibleText(stage, 'No line: w = (0, 0)');
  const screenPage = await openPage(`${room.joinUrl}/screen`);
  const [correctVoterPage, incorrectVoterPage, nonVoterPage] = [
    await room.joinStudent(),
    await room.joinStudent(),
    await room.joinStudent(),
  ];
  const expectWeightsOnAllPages = async (expectedText: string) => {
    for (const page of [stage, screenPage, correctVoterPage, incorrectVoterPage, nonVoterPage])
      await expect(getWeightsLocator(page)).toHaveText(expectedText);
  };
  await expect(screenPage.getByLabel('Room code')).toHaveText(room.code);
  await expect(screenPage.getByRole('button')).toHaveCount(0);

  await clickButton(stage, 'Step');
  await expectWeightsOnAllPages('w = (1, 0), b = 1');
  await expectVisibleText(correctVoterPage, 'a = 0 counts as a mistake');
  await expect(stage.getByLabel('Arithmetic')).not.toContainText('On the line');

  await clickButton(stage, 'Step');
  await clickButton(stage, 'Ask the class');
  await expectVisibleText(stage, '0 of 3 voted');
  await expect(getButton(stage, 'Step')).toBeDisabled();
  await submitVote(correctVoterPage, 'No update');
  await submitVote(correctVoterPage, 'Update');
  await submitVote(incorrectVoterPage, 'No update');
  await expectVisibleText(screenPage, '2 of 3 voted');

  await clickButton(stage, 'Reveal');
  await expectWeightsOnAllPages('w = (1, −1), b = 0');
  await expect(stage.getByLabel('How the class voted').getByRole('listitem')).toHaveText([
    'Update1 (50%)',
    'No update1 (50%)',
  ]);
  for (const page of [stage, correctVoterPage]) {
    await expect(page.getByLabel('Arithmetic')).toContainText('a = 1·0 + 0·1 + 1 = 1y·a = −1 ≤ 0, so update');
  }
  await clickMenuItem(stage, 'Run history');
  const lastRowCells = stage.getByRole('row').last().getByRole('cell');
  await expect(lastRowCells).toHaveText(['2', '3', '(0, 1)', '−1', '1', '−1', 'yes', '(1, −1)', '0']);
  await clickMenuItem(stage, 'Run history');
  await expect(stage.getByLabel('Arithmetic')).toContainText('w ← (1, 0) − (0, 1) = (1, −1)b ← 1 − 1 = 0');
  await expectVisibleText(correctVoterPage, 'Correct');
  await expectVisibleText(correctVoterPage, 'Score: 1 of 1');
  await expectVisibleText(incorrectVoterPage, 'Not this time');
  await expectVisibleText(incorrectVoterPage, 'Score: 0 of 1');
  await expectVisibleText(nonVoterPage, 'No score yet');

  await clickButton(stage, 'Epoch');
  await clickButton(stage, 'Epoch');
  await expectWeightsOnAllPages('w = (2, −1), b = 0');
  await expectVisibleText(correctVoterPage, 'Mistakes: 2 this epoch, 4 in total');
  await clickButton(stage, 'Back');
  await expectWeightsOnAllPages('w = (1, −1), b = 0');

  await (await openMenu(stage)).getByLabel('Speed').selectOption('20');
  await clickButton(stage, 'Play');
  for (const page of [stage, correctVoterPage])
    await expectVisibleText(page, 'Converged. Epoch 3 had no mistakes. It took 4 updates in 12 steps.');

  await clickButton(stage, 'Reset');
  await expectWeightsOnAllPages('w = (0, 0), b = 0');
  await expectVisibleText(correctVoterPage, 'Score: 1 of 1');
});

test('converges on Iris and cites its source, detects the cycle on XOR, and resamples a dataset', async ({ room }) => {
  const { stage } = room;
  await chooseDataset(stage, 'Iris');
  await expect(stage.getByRole('banner')).toContainText('Anderson (1935), Fisher (1936)');
  for (let epoch = 0; epoch < 6; epoch++) await clickButton(stage, 'Epoch');
  await expectVisibleText(stage, 'Converged. Epoch 6 had no mistakes. It took 10 updates in 600 steps.');
  await expect(getWeightsLocator(stage)).toHaveText('w = (−3.4, 9.1), b = −2');

  await chooseDataset(stage, 'XOR');
  await clickButton(stage, 'Epoch');
  await expectVisibleText(stage, 'Never converges.');
  await expect(getButton(stage, 'Step')).toBeEnabled();

  await chooseDataset(stage, 'Separable');
  const plot = stage.getByRole('img', { name: /^Plot of 20 points/ });
  const initialHtml = await plot.innerHTML();
  await clickMenuItem(stage, 'New sample');
  await expect.poll(() => plot.innerHTML()).not.toBe(initialHtml);
});

for (const [reducedMotion, expectedTexts] of [
  ['no-preference', ['w = (1, 0), b = 1', 'w = (1, −1), b = 0']],
  ['reduce', ['w = (1, −1), b = 0']],
] as const) {
  test(`with reduced motion set to "${reducedMotion}", Epoch renders ${expectedTexts.length} state(s) in order`, async ({
    room,
  }) => {
    const studentPage = await room.joinStudent({ reducedMotion });
    const textsHandle = await getWeightsLocator(studentPage).evaluateHandle((element) => {
      const texts: string[] = [];
      new MutationObserver(() => texts.push(element.textContent)).observe(element, {
        subtree: true,
        characterData: true,
        childList: true,
      });
      return texts;
    });
    await clickButton(room.stage, 'Epoch');
    await expectVisibleText(studentPage, 'Epoch 1 (4 of 4 seen)');
    expect(await textsHandle.jsonValue()).toEqual(expectedTexts);
  });
}

test('hides the console until confirmed, shows the live answer distribution, and applies the options', async ({
  room,
}) => {
  const { stage } = room;
  const name = '<img src=x> שועל';
  const studentPage = await room.joinStudent({ name });
  const consolePage = await room.openConsole();
  await expectVisibleText(consolePage, name);
  await clickButton(consolePage, 'Hide');
  await expectVisibleText(consolePage, 'Is this screen projected?');
  await expect(consolePage.getByText(name)).toHaveCount(0);
  await clickButton(consolePage, 'No, show the console');

  await consolePage.getByLabel('Learning rate η').fill('0');
  await clickButton(consolePage, 'Apply');
  await expectVisibleText(consolePage, 'η must be greater than 0.');
  await consolePage.getByLabel('Learning rate η').fill('0.123456789');
  await consolePage.getByLabel('Starting w₁').fill('−1');
  await consolePage.getByLabel('Bias').uncheck();
  await consolePage.getByLabel('Epoch limit').fill('1');
  await clickButton(consolePage, 'Apply');
  await expect(getWeightsLocator(studentPage)).toHaveText('w = (−1, 0), b = 0');

  await clickButton(consolePage, 'Ask the class');
  await submitVote(studentPage, 'No update');
  await expect(consolePage.getByLabel('How the class voted')).toContainText('No update1 (100%)');
  await expectVisibleText(consolePage, 'Correct answer: Update');

  await clickButton(consolePage, 'Reveal');
  await expect(getWeightsLocator(stage)).toHaveText('w = (≈−0.8765, 0), b = 0');
  await expect(getWeightsLocator(stage).getByTitle('w = (−0.876543211, 0), b = 0')).toBeVisible();
  await clickButton(consolePage, 'Epoch');
  await expectVisibleText(stage, 'Reached the limit of 1 epoch.');

  await clickButton(consolePage, 'End room');
  await clickButton(consolePage, 'End it now');
  for (const page of [stage, studentPage]) await expectVisibleText(page, 'This room has ended');
  await expect(consolePage.getByRole('table', { name: 'Students' })).toContainText('0 of 1');
});

test('pairs a phone as a remote control when its pairing code is entered on the stage', async ({ room, openPage }) => {
  const { stage } = room;
  const remotePage = await openPage(`${room.joinUrl}/console`, MOBILE_OPTIONS);
  const pairingCode = await remotePage.getByLabel('Pairing code').innerText();

  await clickMenuItem(stage, 'Pair a phone');
  await stage.getByLabel('Pairing code').fill('nope');
  await clickButton(stage, 'Pair');
  await expectVisibleText(stage, /^No device is showing that code/);
  await stage.getByLabel('Pairing code').fill(pairingCode.toLowerCase());
  await clickButton(stage, 'Pair');

  await clickButton(remotePage, 'Step');
  await expect(getWeightsLocator(stage)).toHaveText('w = (1, 0), b = 1');
  await remotePage.reload();
  await expect(getButton(remotePage, 'Step')).toBeInViewport();
});

test('shows an error for an invalid room code, an unauthorized stage request and an unknown URL', async ({
  room,
  server,
  openPage,
}) => {
  const page = await openPage(server.origin, MOBILE_OPTIONS);
  const submitRoomCode = async (text: string) => {
    await page.getByLabel('Room code').fill(text);
    await clickButton(page, 'Join');
  };
  await submitRoomCode('12');
  await expectVisibleText(page, /^A code is 6 letters/);
  await submitRoomCode('zzz-zzz');
  await expectVisibleText(page, 'There is no room ZZZZZZ');
  await submitRoomCode(room.joinUrl);
  await expectVisibleText(page, `Room ${room.code}`);
  await expect(page.getByLabel('Name')).toHaveValue(/^\w+ \w+$/);

  await page.goto(`${room.joinUrl}/stage`);
  await expectVisibleText(page, 'This page is the instructor’s');
  await page.goto(`${server.origin}/no/such/page`);
  await expectVisibleText(page, 'Page not found');
});
