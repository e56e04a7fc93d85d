import { expect, type Page } from 'playwright/test';
import { getElementCenter } from './support/browser-actions.ts';
import {
  askQuestion,
  clickButton,
  expectVisibleText,
  getButton,
  getWeightsLocator,
  showScene,
  test,
} from './support/fixtures.ts';
import { findAccessibilityViolations } from './support/page-checks.ts';

test.use({ motionPreference: 'reduce' });

const getField = (page: Page, name: string) => page.getByRole('spinbutton', { name, exact: true });

/** Returns a function that converts the data's coordinates to pixels, given that the tip of w is at (0.5, 1.5). */
async function measureExplorePlot(page: Page) {
  const tip = await getElementCenter(page.locator('[data-handle]'));
  const firstPoint = await getElementCenter(page.locator('figure > div > svg > circle.fill-positive').first());
  const scale = (firstPoint.y - tip.y) / 1.5;
  return (x: number, y: number) => ({ x: tip.x + (x - 0.5) * scale, y: tip.y - (y - 1.5) * scale });
}

test('the clicker leads from the real problem through both questions to the run', async ({ room }) => {
  const { stage } = room;
  const questionSelect = stage.getByLabel('Question', { exact: true });
  await questionSelect.selectOption('weights');
  await stage.keyboard.press('9');
  for (const headline of [/^Can a ruler/, /^One flower/, /^100 flowers/, /^Which species/, /^A line/, /^How do we/]) {
    await expect(stage.getByRole('heading', { name: headline })).toBeVisible();
    await stage.keyboard.press('PageDown');
  }
  for (const format of ['separating-line', 'which-side']) {
    await expect(questionSelect).toHaveValue(format);
    await stage.keyboard.press('PageDown');
    await expectVisibleText(stage, '0 of 0 voted');
    // Advances the monotonic clock past the debounce interval of the forward key.
    await stage.evaluate(() => {
      const getTime = performance.now.bind(performance);
      performance.now = () => getTime() + 2000;
    });
    await stage.keyboard.press('PageDown');
    await expect(stage.locator('button', { hasText: 'Return to the lesson' })).toBeAttached();
    await stage.keyboard.press('PageDown');
  }
  await expect(questionSelect).toHaveValue('weights');
  await expect(getWeightsLocator(stage)).toHaveText('w = (0, 0), b = 0');
});

test('the instructor’s weights reach a phone, which keeps its own after a touch until it follows again', async ({
  room,
}) => {
  const { stage } = room;
  const studentPage = await room.joinStudent({ viewport: { width: 360, height: 480 } });
  await showScene(stage, 'explore', studentPage);
  await expect(studentPage.locator('[data-handle]')).toBeVisible();
  const [toStagePixels, toPhonePixels] = [await measureExplorePlot(stage), await measureExplorePlot(studentPage)];

  // A drag of the line changes only b. While the clock is paused it sends one command, and then its last value.
  const sceneUpdates: string[] = [];
  await stage.clock.install();
  // `pauseAt` rejects a time in the page's past, so the time is fixed first.
  const pauseTime = Date.now();
  await stage.clock.setFixedTime(pauseTime);
  await stage.clock.pauseAt(pauseTime);
  const session = await stage.context().newCDPSession(stage);
  await session.send('Network.enable');
  session.on('Network.webSocketFrameSent', ({ response: { payloadData } }) => {
    if (payloadData.includes('update-scene')) sceneUpdates.push(payloadData);
  });
  const [lineStart, lineEnd] = [toStagePixels(-1.8, 1.2), toStagePixels(-1.8, 0.4)];
  await stage.mouse.move(lineStart.x, lineStart.y);
  await stage.mouse.down();
  await stage.mouse.move(lineEnd.x, lineEnd.y, { steps: 30 });
  await stage.mouse.up();
  await expect(getWeightsLocator(stage)).toHaveText('w = (0.5, 1.5), b = 0.3');
  await stage.clock.setSystemTime(Date.now());
  await stage.clock.resume();
  await expect(getWeightsLocator(studentPage)).toHaveText('w = (0.5, 1.5), b = 0.3');
  await expect.poll(() => sceneUpdates.length).toBe(2);

  const touchSession = await studentPage.context().newCDPSession(studentPage);
  for (const [type, touchPoints] of [
    ['touchStart', [toPhonePixels(0.5, 1.5)]],
    ['touchMove', [toPhonePixels(1.5, -1)]],
    ['touchMove', [toPhonePixels(1.5, -0.5)]],
    ['touchEnd', []],
  ] as const)
    await touchSession.send('Input.dispatchTouchEvent', { type, touchPoints: [...touchPoints] });
  await expect(getWeightsLocator(studentPage)).toHaveText('w = (1.5, −0.5), b = 0.3');
  await expectVisibleText(studentPage, 'None misclassified');
  expect(await studentPage.evaluate(() => scrollY)).toBe(0);

  await getField(stage, 'w₁').fill('-1/4');
  await getField(stage, 'w₂').fill('one');
  await expect(getField(stage, 'w₂')).toHaveAttribute('aria-invalid', 'true');
  await getField(stage, 'b').press('ArrowUp');
  await expect(getWeightsLocator(stage)).toHaveText('w = (−0.25, 1.5), b = 0.4');
  // The student has not selected a point, so this change shows that the earlier ones have arrived.
  await clickButton(stage, 'Next point');
  await expect(studentPage.getByLabel('Selected point')).toContainText('a = 1.5·1 + (−0.5)·1 + 0.3 = 1.3');
  expect(await findAccessibilityViolations(studentPage)).toEqual([]);
  await clickButton(studentPage, 'Follow the instructor');
  await expect(getWeightsLocator(studentPage)).toHaveText('w = (−0.25, 1.5), b = 0.4');

  await showScene(stage, 'run');
  await expect(getWeightsLocator(stage)).toHaveText('w = (0, 0), b = 0');
});

test('"Which side is this point on?" is answered from its text, and draws the line only at the reveal', async ({
  room,
}) => {
  const { stage } = room;
  const studentPage = await room.joinStudent();
  await showScene(stage, 'explore');
  await clickButton(stage, 'Ask the class');
  await expect(getButton(studentPage, '+1 side')).toBeVisible();
  const sideMarkSelector = 'svg [class*=positive], svg [class*=negative], svg polyline.stroke-foreground';
  for (const page of [stage, studentPage]) await expect(page.locator(sideMarkSelector)).toHaveCount(0);

  const dataText = await studentPage.locator('[data-question]', { hasText: 'x =' }).last().innerText();
  const [w1 = 0, w2 = 0, b = 0, x1 = 0, x2 = 0] = dataText.replaceAll('−', '-').match(/-?\d/g)!.map(Number);
  const a = w1 * x1 + w2 * x2 + b;
  await clickButton(studentPage, a > 0 ? '−1 side' : '+1 side');
  await expectVisibleText(studentPage, 'Vote saved');
  await clickButton(stage, 'Reveal');
  await expectVisibleText(studentPage, 'Not this time');
  await expect(studentPage.getByRole('status').first()).toContainText(`a = ${a}`.replace('-', '−'));
  await expect(stage.getByLabel('Arithmetic')).toContainText(a > 0 ? 'a > 0, so +1 side' : 'a < 0, so −1 side');
  await expect(stage.locator(sideMarkSelector).first()).toBeAttached();
});

test('the guide asks a question of its opening in place, and retries a failed download of it', async ({
  server,
  openPage,
}) => {
  const page = await openPage(`${server.origin}/learn#explore`);
  const question = page.getByRole('group', { name: 'Question: Which side is this point on?' });
  await expect(getField(page, 'b')).toHaveValue('−0.9');
  await expectVisibleText(page, 'Soft-margin SVM');
  await expect(page.getByText('Loading…')).toHaveCount(0);
  await page.route('**/*.js', (route) => route.abort());
  await Promise.all([page.waitForEvent('requestfailed'), question.getByRole('button').click()]);
  await expect(question).toHaveText('Loading…');
  await page.unrouteAll();
  await clickButton(question, '+1 side');
  await expect(question.getByLabel('Arithmetic')).toBeVisible();
  await clickButton(question, 'Next question');
  await expect(question.getByRole('heading')).toHaveText('2. Which side is this point on?');
});

test('without a bias, "Which side is this point on?" plots w only at the reveal', async ({ room: { stage } }) => {
  await clickButton(stage, 'Options');
  await stage.getByLabel('Bias').uncheck();
  await clickButton(stage, 'Apply');
  await stage.keyboard.press('Escape');
  await askQuestion(stage, 'which-side');
  await expectVisibleText(stage, 'The side is the sign of a = w·x.');
  const arrowMarks = stage.getByLabel(/^Plot of /).locator('.text-accent');
  await expect(arrowMarks).toHaveCount(0);
  await clickButton(stage, 'Reveal');
  await expect(arrowMarks.first()).toBeAttached();
});
