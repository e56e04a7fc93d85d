import { expect, type Page } from 'playwright/test';
import { SCENE_NAMES } from '#lib/scenes/registry.ts';
import { trainXorNetwork } from '#lib/scenes/xor/xor-training.ts';
import {
  getButton,
  chooseDataset,
  clickButton,
  clickMenuItem,
  expectVisibleText,
  showScene,
  test,
  submitVote,
  getWeightsLocator,
} from './support/fixtures.ts';
import { downloadText } from './support/browser-actions.ts';

import { findClippedCells } from './support/page-checks.ts';

const getImage = (page: Page, name: string | RegExp) => page.getByRole('img', { name });
const getRowCells = (page: Page, heading: string) => page.getByRole('row', { name: heading }).getByRole('cell');

test('highlights the current loop step and charts the mistakes in the run scene, and evaluates the same point in the neuron scene', async ({
  room,
}) => {
  const { stage } = room;
  const studentPage = await room.joinStudent();
  await showScene(stage, 'neuron', studentPage);
  await expectVisibleText(studentPage, /^Each step sends one point/);
  for (const name of ['Epoch', 'Step', 'Step', 'Step']) await clickButton(stage, name);
  for (const page of [stage, studentPage]) {
    await expect(getImage(page, /given x = \(0, 1\), y = −1\. Its activation is 1, and it predicts \+1/)).toContainText(
      'w₂ = 0 → −1',
    );
  }
  await stage.getByLabel('Beside the plot').uncheck();
  await expect(getImage(studentPage, /^Plot of/)).toBeHidden();

  // If the neuron is shown without the plot, the student page also hides the plot during the question.
  await clickButton(stage, 'Ask the class');
  await expect(getImage(studentPage, /given x = \(−1, 0\), y = −1\.$/)).toContainText('a = ?');
  await expect(getImage(studentPage, /^Plot of/)).toBeHidden();
  await expect(getButton(studentPage, 'No update')).toBeInViewport();
  await clickButton(stage, 'Cancel');

  await clickMenuItem(stage, 'Run history');
  for (const page of [stage, studentPage]) {
    await expect(page.locator('[aria-current=step]')).toHaveText('Update if wrong');
    await expect(getImage(page, 'Mistakes per epoch: 2, 2')).toBeVisible();
  }
});

test('the table lists the updates, verifies itself, expands a row and exports the table', async ({ room }) => {
  const { stage } = room;
  const studentPage = await room.joinStudent();
  await showScene(stage, 'certificate', studentPage);
  await clickMenuItem(stage, 'Finish');
  await stage.getByLabel('Only updates').check();
  for (const page of [stage, studentPage]) {
    await expect(page.getByRole('table', { name: 'Run table' }).getByRole('row')).toHaveText([
      /new wnew b$/,
      /^start\(0, 0\)0$/,
      /yes\(1, 0\)1$/,
      /yes\(1, −1\)0$/,
      /yes\(2, 0\)1$/,
      /yes\(2, −1\)0$/,
    ]);
    await expectVisibleText(page, 'These weights separate the data: 4 of 4 points are correct.');
    await expectVisibleText(page, /recomputed all 12 rows/);
  }

  await clickButton(stage, 'Row 5');
  for (const page of [stage, studentPage]) {
    await expectVisibleText(page, 'Row 5: a mistake, so update');
    await expect(page.getByLabel('Arithmetic')).toContainText('w ← (1, −1) + (1, 1) = (2, 0) b ← 0 + 1 = 1');
    await expect(getImage(page, /The line is 2·x₁ \+ 1 = 0, and w = \(2, 0\)/)).toBeVisible();
  }

  await clickButton(studentPage, 'Row 6');
  await expect(studentPage.getByLabel('Arithmetic')).toContainText('w ← (2, 0) − (0, 1) = (2, −1) b ← 1 − 1 = 0');
  await expectVisibleText(stage, 'Row 5: a mistake, so update');

  for (const [name, expectedLineCount] of [
    ['CSV', 13],
    ['Markdown', 14],
    ['LaTeX', 21],
  ] as const) {
    expect((await downloadText(stage, name)).trimEnd().split('\n')).toHaveLength(expectedLineCount);
  }
});

test('the table reports a mismatch if its rows do not produce the final weights', async ({ room, openPage }) => {
  await showScene(room.stage, 'certificate');
  await clickMenuItem(room.stage, 'Finish');
  const screenPage = await openPage(`${room.joinUrl}/screen`);
  await screenPage.routeWebSocket(/socket\.io/, (socketRoute) => {
    socketRoute
      .connectToServer()
      .onMessage((message) =>
        socketRoute.send(String(message).replace('"t":12,"weights":["2"', '"t":12,"weights":["3"')),
      );
  });
  await screenPage.reload();
  await expectVisibleText(screenPage, /^These rows do not arrive/);
  await expect(screenPage.getByText('recomputed')).toHaveCount(0);
});

test('a table of 100,000 rows renders only the visible rows, and exports all of them', async ({ room: { stage } }) => {
  await chooseDataset(stage, 'Non-separable');
  await clickButton(stage, 'Options');
  await stage.getByLabel('Epoch limit').fill('5000');
  await clickButton(stage, 'Apply');
  await showScene(stage, 'certificate');
  await clickMenuItem(stage, 'Finish');
  await expectVisibleText(stage, /recomputed all 100,000 rows/);
  await expect(getButton(stage, 'Row 99999')).toBeInViewport();
  expect(await stage.getByRole('table', { name: 'Run table' }).getByRole('row').count()).toBeLessThan(40);

  expect(await findClippedCells(stage)).toEqual([]);

  await stage
    .getByRole('table', { name: 'Run table' })
    .evaluate((table) => table.parentElement!.scrollTo(0, table.clientHeight / 2));
  await expect(getButton(stage, 'Row 50005')).toBeInViewport();
  expect((await downloadText(stage, 'CSV')).split('\n').at(-2)).toMatch(/^99999,19,/);
});

test('does not clip long numbers in the table, and reports a learner that has no decision boundary', async ({
  room,
}) => {
  const { stage } = room;
  const studentPage = await room.joinStudent();
  await chooseDataset(stage, 'Non-separable');
  await clickButton(stage, 'Options');
  await stage.getByLabel('Learning rate η').fill('0.123456789123456789');
  await clickButton(stage, 'Apply');
  await showScene(stage, 'certificate', studentPage);
  await clickMenuItem(stage, 'Finish');
  for (const page of [stage, studentPage]) {
    await expect(getButton(page, 'Row 1999')).toBeVisible();
    expect(await findClippedCells(page)).toEqual([]);
  }

  await chooseDataset(stage, 'XOR');
  await showScene(stage, 'losses', studentPage);
  await clickMenuItem(stage, 'Finish');
  await expectVisibleText(studentPage, 'After 30 of 30 rounds');
  await expectVisibleText(studentPage, 'No lines: w = (0, 0)');
});

test('advances the three runs of the endings scene together, and preserves them across a scene change and a crash', async ({
  room,
  server,
}) => {
  const { stage } = room;
  const studentPage = await room.joinStudent();
  await showScene(stage, 'endings', studentPage);
  for (let epoch = 0; epoch < 4; epoch++) await clickButton(stage, 'Step');
  await showScene(stage, 'glossary', studentPage);
  await server.crash();
  await server.restart();
  await stage.reload();

  await showScene(stage, 'endings', studentPage);
  await expect(studentPage.locator('figcaption')).toHaveText([
    /^Converged.*5, 2, 0$/,
    /^Not converged yet/,
    /^Never converges.*4, 4, 4, 4$/,
  ]);
  await clickButton(stage, 'Show a table');
  for (const page of [stage, studentPage]) {
    await expect(getRowCells(page, 'Separable?')).toHaveText(['Yes', 'No', 'No']);
    await expect(getRowCells(page, 'Converged?')).toHaveText(['Yes', 'Not so far', 'Never: it repeats']);
    await expect(getRowCells(page, 'Epochs')).toHaveText(['3', '4', '4']);
  }
});

test('trains the same network from the seed in every browser, and a different one after New start', async ({
  room,
}) => {
  const { stage } = room;
  await showScene(stage, 'xor');
  for (const name of ['Epoch', 'Epoch', 'Epoch']) await clickButton(stage, name);
  const lateStudentPage = await room.joinStudent();
  const { correctCount, loss } = trainXorNetwork(1)[180]!;
  for (const page of [stage, lateStudentPage])
    await expectVisibleText(page, `${correctCount} of 4 correct. Loss ${loss.toFixed(3)}.`);

  await clickMenuItem(stage, 'Finish');
  await expectVisibleText(lateStudentPage, 'Solved.');
  await clickButton(stage, 'Reset');
  await expectVisibleText(lateStudentPage, 'A random start.');
  const readRegionsLabel = (page: Page) => getImage(page, /^The network’s regions/).getAttribute('aria-label');
  const initialRegionsLabel = await readRegionsLabel(lateStudentPage);
  await clickMenuItem(stage, 'New start');
  await expect.poll(() => readRegionsLabel(lateStudentPage)).not.toBe(initialRegionsLabel);
  await expect
    .poll(async () => (await readRegionsLabel(stage)) === (await readRegionsLabel(lateStudentPage)))
    .toBe(true);
});

test('compares four learners, and links a term to its definition and its scene', async ({ room }) => {
  const { stage } = room;
  const studentPage = await room.joinStudent();
  await chooseDataset(stage, 'Iris');
  await showScene(stage, 'losses', studentPage);
  await clickMenuItem(stage, 'Finish');
  await expect(studentPage.getByLabel('The four learners').getByRole('cell', { name: '%' })).toHaveText(
    Array<string>(4).fill('100% (100 of 100)'),
  );

  await stage.getByRole('link', { name: 'rule', exact: true }).click();
  await expect(stage.getByRole('dialog', { name: 'Update rule' })).toContainText('w ← w + ηyx');
  await stage.getByRole('link', { name: 'The run' }).click();
  await expect(getWeightsLocator(studentPage)).toHaveText('w = (0, 0), b = 0');
});

test('F10: no scene leaks the answer during a vote, and the vote buttons stay in the viewport', async ({ room }) => {
  const { stage } = room;
  const studentPage = await room.joinStudent();
  for (const scene of ['endings', 'xor', 'losses'] as const) {
    await showScene(stage, scene);
    await clickMenuItem(stage, 'Finish');
  }
  await showScene(stage, 'theorem');
  await clickButton(stage, 'This data');
  await showScene(stage, 'run');
  await clickMenuItem(stage, 'Finish');
  for (const name of ['Reset', 'Epoch', 'Step', 'Step', 'Step', 'Ask the class']) await clickButton(stage, name);
  await submitVote(studentPage, 'No update');

  // From this step on the weights separate the data, so any mention of separation or of the final update count leaks
  // the answer.
  for (const scene of SCENE_NAMES) {
    await showScene(stage, scene);
    await expectVisibleText(stage, '1 of 1 voted');
    await expect(getButton(studentPage, 'Update')).toBeInViewport();
    if (scene === 'glossary') continue;
    await expect(stage.locator('main')).not.toContainText(
      /separates? the|not separate|in all|Converged|Accuracy|%|a = −2/,
    );
    await expect(getButton(stage, 'Row 7')).toHaveCount(0);
    if (scene === 'neuron') await expect(getImage(stage, /given x = \(−1, 0\), y = −1\.$/)).toContainText('a = ?');
  }
  await clickButton(stage, 'Reveal');
  await expectVisibleText(stage, 'Answer: No update');
  await expectVisibleText(studentPage, 'Correct');
});

test('the forward key advances to the next scene at the end of a scene, or when it is held', async ({
  room: { stage },
}) => {
  const sceneSelect = stage.getByLabel('Scene');
  await stage.keyboard.down('PageDown');
  for (let repeatIndex = 0; repeatIndex < 3; repeatIndex++) await stage.keyboard.down('PageDown');
  await stage.keyboard.up('PageDown');
  await expectVisibleText(stage, /^Each step sends one point/);

  await clickMenuItem(stage, 'Finish');
  await stage.keyboard.press('PageDown');
  await expect(sceneSelect).toHaveValue('certificate');
  await stage.keyboard.press('8');
  await stage.keyboard.press('PageUp');
  await expect(sceneSelect).toHaveValue('losses');
});

test('loads a scene on the student page only when it is shown, and retries after a failure', async ({ room }) => {
  const studentPage = await room.joinStudent();
  let failureCount = 0;
  await studentPage.route('**/*.js', (route) => {
    failureCount++;
    return route.abort();
  });
  await room.stage.getByLabel('Scene').selectOption('xor');
  await expect.poll(() => failureCount).toBeGreaterThan(2);
  await expectVisibleText(studentPage, 'Loading…');

  await studentPage.unrouteAll();
  await expectVisibleText(studentPage, 'A random start.');
});
