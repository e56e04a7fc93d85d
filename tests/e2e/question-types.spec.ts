import { expect, type Page } from 'playwright/test';
import { SCENE_NAMES } from '#lib/scenes/registry.ts';
import { getFormatType, QUESTION_FORMAT_NAMES, QUESTION_FORMATS } from '#lib/questions/question-formats.ts';
import type { ConcealedItem } from '#lib/questions/question-type.ts';
import { listConcealedItems } from '#lib/questions/registry.ts';
import { findAskableStep } from '#tests/support/questions.ts';
import { createBuiltInSetup } from '#tests/support/setups.ts';
import {
  askQuestion,
  getButton,
  chooseDataset,
  clickButton,
  expectVisibleText,
  test,
  getWeightsLocator,
  MOBILE_OPTIONS,
} from './support/fixtures.ts';
import { getElementCenter } from './support/browser-actions.ts';
import {
  findSmallViewportOverflows,
  expectProjectorLayout,
  findOverflowingElements,
  findUndescribedPlots,
  findAccessibilityViolations,
} from './support/page-checks.ts';

test.use({ motionPreference: 'reduce' });

async function advanceSteps(stage: Page, stepCount: number) {
  for (let stepIndex = 0; stepIndex < stepCount; stepIndex++) await clickButton(stage, 'Step');
}

const PLOT_SELECTOR = 'figure > div > svg';
const POSITIVE_POINT_SELECTOR = `${PLOT_SELECTOR} > circle.fill-positive`;

test('accepts new weights as a choice or as typed input, and preserves a typed answer across a reload', async ({
  room,
}) => {
  const { stage } = room;
  const studentPage = await room.joinStudent();
  await advanceSteps(stage, 2);
  await askQuestion(stage, 'weights');
  await clickButton(studentPage, 'w = (1, −1), b = 1');
  await expectVisibleText(studentPage, 'Vote saved');
  await clickButton(stage, 'Reveal');
  await expectVisibleText(studentPage, 'You said w = (1, −1), b = 1');
  await expectVisibleText(stage, 'They forget to update b.');

  await advanceSteps(stage, 2);
  await askQuestion(stage, 'weights-typed');
  for (const [name, inputText] of Object.entries({ 'w₁': '4/2', 'w₂': '−0,0', b: 'one' }))
    await studentPage.getByLabel(`New ${name}`).fill(inputText);
  await clickButton(studentPage, 'Send');
  await expectVisibleText(studentPage, /^Type b as a number/);
  await expectVisibleText(studentPage, 'Not sent yet');
  await studentPage.getByLabel('New b').fill('1.');
  await studentPage.keyboard.press('Enter');
  await expectVisibleText(studentPage, 'Vote saved');
  await studentPage.reload();
  await expect(studentPage.getByLabel('New w₁')).toHaveValue('2');
  await clickButton(stage, 'Reveal');
  await expectVisibleText(studentPage, 'Correct');
});

test('accepts the next mistake by tap or by select, and shows the taps as a heat map on the stage', async ({
  room,
}) => {
  const { stage } = room;
  const [touchPage, selectPage, noneVoterPage] = [
    await room.joinStudent(),
    await room.joinStudent(),
    await room.joinStudent(),
  ];
  await advanceSteps(stage, 3);
  await askQuestion(stage, 'mistake');
  await selectPage.getByLabel('The next mistake').selectOption({ label: 'Point 1: (−1, 0), y = −1' });
  await clickButton(noneVoterPage, 'None');
  await expect(noneVoterPage.getByLabel('The next mistake')).not.toContainText('None');
  await expect(getButton(touchPage, 'None')).toBeVisible();
  const { x, y } = await getElementCenter(touchPage.locator(POSITIVE_POINT_SELECTOR).nth(1));
  await touchPage.touchscreen.tap(x + 9, y + 9);
  await expectVisibleText(stage, '3 of 3 voted');

  await clickButton(stage, 'Reveal');
  await expectVisibleText(touchPage, 'Correct');
  for (const studentPage of [selectPage, noneVoterPage]) await expectVisibleText(studentPage, 'Not this time');
  await expect(stage.locator(`${PLOT_SELECTOR} > circle.fill-secondary`)).toHaveCount(2);
  await expect(getWeightsLocator(stage)).toHaveText('w = (2, 0), b = 1');
});

test('accepts a line by touch drag or by keyboard, and overlays the submitted lines on the stage', async ({ room }) => {
  const { stage } = room;
  const [touchPage, keyboardPage] = [await room.joinStudent(), await room.joinStudent()];
  await advanceSteps(stage, 2);
  await askQuestion(stage, 'line');
  await expectVisibleText(touchPage, /new line to within 10° and 0\.2 units/);

  // The new line passes through (0, 0) and (1, 1).
  const [rightPoint, cornerPoint] = [
    await getElementCenter(touchPage.locator(POSITIVE_POINT_SELECTOR).nth(0)),
    await getElementCenter(touchPage.locator(POSITIVE_POINT_SELECTOR).nth(1)),
  ];
  const origin = { x: rightPoint.x - (rightPoint.y - cornerPoint.y), y: rightPoint.y };
  const cdpSession = await touchPage.context().newCDPSession(touchPage);
  for (const [handleIndex, targetPosition] of [cornerPoint, origin].entries()) {
    const startPosition = await getElementCenter(touchPage.locator('[data-handle]').nth(handleIndex));
    await cdpSession.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [startPosition] });
    await cdpSession.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: [targetPosition] });
    await expectVisibleText(touchPage, 'Not sent yet');
    await cdpSession.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    await expectVisibleText(touchPage, 'Vote saved');
  }

  await expectVisibleText(keyboardPage, 'Your line: x₁ = −1');
  await keyboardPage.getByRole('slider', { name: 'Shift' }).press('ArrowRight');
  await expectVisibleText(keyboardPage, 'Your line: x₁ = −0.96');
  await expectVisibleText(keyboardPage, 'Vote saved');

  await clickButton(stage, 'Reveal');
  await expectVisibleText(touchPage, 'Correct');
  await expectVisibleText(keyboardPage, 'You said x₁ = −0.96');
  await expect(keyboardPage.locator(`${PLOT_SELECTOR} > polyline.stroke-secondary`)).toHaveCount(1);
  const overlay = stage.getByRole('img', {
    name: '2 lines drawn by the class, and the correct line, perpendicular to w = (1, −1).',
  });
  await expect(overlay.getByText('w', { exact: true })).toBeVisible();
  const linesCanvas = overlay.locator('canvas');
  const crossingCount = await linesCanvas.evaluate((canvas: HTMLCanvasElement) => {
    const alphaValues = canvas
      .getContext('2d')!
      .getImageData(0, canvas.height / 4, canvas.width, 1)
      .data.filter((_, index) => index % 4 === 3);
    return alphaValues.filter((alpha, x) => alpha > 0 && alphaValues[x - 1] === 0).length;
  });
  expect(crossingCount).toBe(2);
});

test('reveals the proof for “Will it converge?”, and then returns to the run', async ({ room }) => {
  const { stage } = room;
  const studentPage = await room.joinStudent();
  await chooseDataset(stage, 'XOR');
  await expect(stage.getByRole('option', { name: QUESTION_FORMATS['update-picture'].label })).toBeDisabled();
  await askQuestion(stage, 'converge');
  await clickButton(studentPage, 'No, never');
  await expectVisibleText(stage, '1 of 1 voted');
  await clickButton(stage, 'Reveal');
  for (const page of [stage, studentPage]) await expectVisibleText(page, /^No line gets the 4 circled points right/);
  await expect(stage.getByLabel('Dataset')).toHaveValue('XOR');
  await expect(stage.getByLabel('Question')).toHaveValue('update');
  await clickButton(stage, 'Return to the lesson');
  await expectVisibleText(stage, 'Epoch 1 (0 of 4 seen)');
});

/** For each item that a question can conceal, an assertion that `page` does not display it. */
const CONCEALMENT_ASSERTIONS: Record<ConcealedItem, (page: Page) => Promise<void>> = {
  step: (page) => expect(page.locator('main')).not.toContainText(/Answer:|Class: \d+%|\(\d+%\)|Converged/),
  next: (page) => expect(page.locator('body')).not.toContainText(/next point( is|:)/i),
  history: (page) =>
    expect(page.getByRole('table', { name: /^(?!The plot’s points)/ }).or(page.getByLabel('Arithmetic'))).toHaveCount(
      0,
    ),
  outcome: (page) => expect(page.locator('main')).not.toContainText(/separa|converges|updates/i),
  name: async (page) => {
    const displayedTexts = await page.evaluate(() =>
      [...document.querySelectorAll('header p, option:checked')].map((element) => element.textContent),
    );
    expect(displayedTexts.join()).not.toMatch(/separable/i);
  },
  numbers: async (page) => {
    await expect(getWeightsLocator(page)).toHaveClass('sr-only');
    await expect(page.locator('p', { hasText: 'Next point:' })).toHaveClass('sr-only');
    await expect(page.locator(PLOT_SELECTOR)).not.toContainText(/\(.*, .*\)/);
  },
  picture: (page) => expect(page.locator('figure')).toHaveCount(0),
};

test('F10: no question type leaks a concealed item in any scene or public slice', async ({ room, openPage }) => {
  test.slow();
  const { stage } = room;
  const [studentPage, screenPage] = [await room.joinStudent(), await openPage(`${room.joinUrl}/screen`)];
  const pages = [stage, screenPage, studentPage];
  const framesByPage = pages.map((page) => {
    const frames: string[] = [];
    page.on('websocket', (socket) => socket.on('framereceived', ({ payload }) => frames.push(String(payload))));
    return frames;
  });

  for (const [formatIndex, format] of QUESTION_FORMAT_NAMES.entries()) {
    await stage.getByLabel('Scene').selectOption('run');
    await chooseDataset(stage, 'Separable');
    await advanceSteps(stage, findAskableStep(format, createBuiltInSetup('Separable')));
    await askQuestion(stage, format);
    await expectVisibleText(stage, '0 of 1 voted');

    // A reload triggers a snapshot, which contains every slice that the page is allowed to receive.
    for (const frames of framesByPage) frames.length = 0;
    await Promise.all(pages.map((page) => page.reload()));
    await expectVisibleText(screenPage, '0 of 1 voted');
    const snapshotFrame = framesByPage[1]!.find((frame) => frame.includes('"snapshot"'))!;
    const concealedItems = listConcealedItems(JSON.parse(snapshotFrame.replace(/^\d+/, ''))[1].question);

    // slice-privacy.test.ts shows that a question which conceals more than a step is drawn alone in every scene, so one is enough.
    const isDrawnAlone = concealedItems.some((concealedItem) => concealedItem !== 'step');
    for (const scene of isDrawnAlone ? [SCENE_NAMES[formatIndex % SCENE_NAMES.length]!] : SCENE_NAMES) {
      await stage.getByLabel('Scene').selectOption(scene);
      await expect
        .poll(() => framesByPage.every((frames) => frames.slice(-4).join().includes(`"scene":"${scene}"`)))
        .toBe(true);
      await Promise.all(
        pages.map(async (page) => {
          await expect(page.getByText('Loading…')).toBeHidden();
          for (const concealedItem of concealedItems) await CONCEALMENT_ASSERTIONS[concealedItem](page);
        }),
      );
    }
    expect(framesByPage.flat().join()).not.toMatch(
      /"(correctAnswer":"|row":\{|solution"|bars|totals|preview|separable")/,
    );
    if (concealedItems.includes('name')) expect(framesByPage.flat().join()).not.toMatch(/separable/i);
    await clickButton(stage, 'Cancel');
  }
});

test.describe('with seeded questions', () => {
  test.use({ isServerSeeded: true });

  test('every question type fits the projector and mobile viewports, meets the minimum font size, and passes the accessibility check', async ({
    room,
  }) => {
    test.slow();
    const { stage } = room;
    const studentPage = await room.joinStudent({ colorScheme: 'dark' });

    async function expectAccessibleLayout() {
      await expectProjectorLayout(stage);
      expect(await findOverflowingElements(studentPage)).toEqual([]);
      expect(await Promise.all([stage, studentPage].map(findAccessibilityViolations))).toEqual([[], []]);
      expect([
        ...(await findUndescribedPlots(studentPage)),
        ...(await findSmallViewportOverflows(studentPage)),
      ]).toEqual([]);
    }

    for (const format of QUESTION_FORMAT_NAMES) {
      const questionType = getFormatType(format);
      // The diagnostic format asks one of the registered types.
      if (!questionType) continue;
      await chooseDataset(stage, 'Non-separable');
      await advanceSteps(stage, findAskableStep(format, createBuiltInSetup('Non-separable')));
      await askQuestion(stage, format);
      await expect(studentPage.getByRole('heading', { name: questionType.title })).toBeVisible();
      await expectAccessibleLayout();
      await clickButton(stage, 'Reveal');
      await expectVisibleText(studentPage, 'No vote from you');
      await expectAccessibleLayout();
    }
  });

  test('fits four long choices in the smallest mobile viewport, and announces η', async ({ room }) => {
    const { stage } = room;
    const studentPage = await room.joinStudent({ viewport: { width: 320, height: 568 } });
    await clickButton(stage, 'Options');
    await stage.getByLabel('Learning rate η').fill('0.25');
    await stage.getByLabel('Starting w₁').fill('-1.5');
    await clickButton(stage, 'Apply');
    await askQuestion(stage, 'weights');
    await expect(getButton(studentPage, 'w = (−1.25, 0), b = 0.25')).toBeVisible();
    await expect(studentPage.locator('p[aria-live=polite]')).toContainText('η is 0.25');
    for (const viewportSize of [studentPage.viewportSize()!, { width: 640, height: 360 }]) {
      await studentPage.setViewportSize(viewportSize);
      await expect(studentPage.locator('[aria-pressed]').last()).toBeInViewport({ ratio: 1 });
    }
  });
});

test('Practice offers every format, and stores only the progress in diagnostic questions', async ({
  server,
  openPage,
}) => {
  const page = await openPage(`${server.origin}/learn#practice`, MOBILE_OPTIONS);
  const practiceRegion = page.getByRole('region', { name: 'Practice' });
  const formatSelect = page.getByLabel('Question type');
  await clickButton(page, 'Start practice');
  await expect(formatSelect).toHaveValue('diagnostic');
  for (const format of QUESTION_FORMAT_NAMES) {
    await formatSelect.selectOption(format);
    await expect(practiceRegion.getByRole('heading', { level: 3 })).toContainText(
      `1. ${getFormatType(format)?.title ?? ''}`,
    );
    await expect(practiceRegion).not.toContainText('Answer:');
  }

  await formatSelect.selectOption('mistake');
  await expect(getButton(page, 'Check')).toBeDisabled();
  for (const name of ['None', 'Check']) await clickButton(page, name);
  await expect(practiceRegion).toContainText(/Answer: .* of 1 correct so far/);
  await formatSelect.selectOption('diagnostic');
  await expect(page.getByLabel('Your rule')).not.toContainText('correct so far');
});
