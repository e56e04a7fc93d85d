import { expect, type Page } from 'playwright/test';
import { getElementCenter } from './support/browser-actions.ts';
import { askQuestion, clickButton, expectVisibleText, getWeightsLocator, showScene, test } from './support/fixtures.ts';

test.use({ motionPreference: 'reduce' });

/** PageUp turns the line by 36°. */
async function rotateLine(page: Page, keyPressCount: number) {
  for (let index = 0; index < keyPressCount; index++)
    await page.getByRole('slider', { name: 'Rotate' }).press('PageUp');
}

test('counts the errors of a tried line, which a screen follows and a student can change for themselves', async ({
  room,
  openPage,
}) => {
  const { stage } = room;
  const [studentPage, screenPage] = [await room.joinStudent(), await openPage(`${room.joinUrl}/screen`)];
  await showScene(stage, 'draw', studentPage);
  await clickButton(stage, 'Try a line');
  for (const page of [stage, screenPage, studentPage]) await expectVisibleText(page, /^2 errors$/);
  await expect(studentPage.locator('main')).not.toContainText(/\bw\b|\bb =|y·a/);

  await rotateLine(studentPage, 1);
  await expect(studentPage.getByRole('slider', { name: 'Rotate' })).toHaveAttribute('aria-valuetext', /, 0 errors$/);
  await expect(studentPage.locator('[data-error-rings]')).toHaveCount(0);
  await expectVisibleText(screenPage, /^2 errors$/);
  await clickButton(studentPage, 'Follow the instructor');
  await expectVisibleText(studentPage, /^2 errors$/);
});

test('marks a separating line drawn by touch or by keyboard, and counts the errors only at the reveal', async ({
  room,
}) => {
  const { stage } = room;
  const [touchPage, keyboardPage] = [await room.joinStudent(), await room.joinStudent()];
  await showScene(stage, 'draw', touchPage, keyboardPage);
  await clickButton(stage, 'Ask the class');

  // The announcement alone shows that a steep line between x₁ = 0 and x₁ = 1 separates the classes.
  await expect(keyboardPage.locator('p[aria-live=polite]')).toContainText(
    'Class +1 has x₁ = 1 and x₂ from 0 to 1. Class −1 has x₁ from −1 to 0',
  );
  await rotateLine(keyboardPage, 1);
  await expectVisibleText(keyboardPage, 'Vote saved');

  const { x, y } = await getElementCenter(touchPage.locator('[data-handle]').first());
  const cdpSession = await touchPage.context().newCDPSession(touchPage);
  await cdpSession.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [{ x, y }] });
  await cdpSession.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: [{ x, y: y - 25 }] });
  await cdpSession.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  await expectVisibleText(stage, '2 of 2 voted');
  for (const page of [stage, touchPage, keyboardPage]) {
    await expect(page.locator('main')).not.toContainText(/\d errors?|margin/, { useInnerText: true });
    await expect(getWeightsLocator(page)).toHaveCount(0);
  }

  await clickButton(stage, 'Reveal');
  await expectVisibleText(keyboardPage, /^Correct$/);
  await expectVisibleText(keyboardPage, 'your line: 0 errors');
  await expectVisibleText(touchPage, /^Your line misclassifies 2 points/);
  await expect(stage.getByLabel('How the class voted').getByRole('listitem')).toHaveText([
    /^0 errors\s*1 /,
    /^1 error\s*0 /,
    /^2 errors\s*1 /,
    /^3\+ errors\s*0 /,
  ]);
  const overlay = stage.getByRole('img', { name: /2 lines drawn by the class; widest margin: x₁ = 0\.5/ });
  await expect(overlay.getByText('margin 0.5')).toBeVisible();
  await clickButton(stage, 'Return to the lesson');
  await expect(stage.getByLabel('Scene')).toHaveValue('draw');
});

test('keeps every label clear of a student’s line and its handles', async ({ room }) => {
  const { stage } = room;
  const studentPage = await room.joinStudent();
  for (const name of ['Step', 'Step']) await clickButton(stage, name);
  await askQuestion(stage, 'line');
  // Moves the line across the next point's label and the label of w.
  for (let index = 0; index < 6; index++) {
    await studentPage.getByRole('slider', { name: 'Shift' }).press('PageUp');
    const { labelCount, coveringLabels } = await studentPage.locator('figure svg[role=img]').evaluate((plot) => {
      const shapes = [...plot.querySelectorAll('polyline.stroke-secondary, [data-handle]')];
      const labels = [...plot.querySelectorAll('[data-plot-label] text')];
      const coveringLabels = labels.filter((label) => {
        const box = label.getBoundingClientRect();
        return shapes
          .map((shape) => shape.getBoundingClientRect())
          .some(
            ({ left, right, top, bottom }) =>
              left < box.right && box.left < right && top < box.bottom && box.top < bottom,
          );
      });
      return { labelCount: labels.length, coveringLabels: coveringLabels.map(({ textContent }) => textContent) };
    });
    expect(labelCount).toBeGreaterThan(0);
    expect(coveringLabels).toEqual([]);
  }
});

test('introduces the losses one at a time', async ({ room }) => {
  const { stage } = room;
  await showScene(stage, 'losses');
  await clickButton(stage, 'The losses');
  const chart = stage.getByRole('img', { name: /^The loss of one point/ });
  for (const name of ['Perceptron', 'Hinge', 'Logistic']) {
    await expect(chart.getByText('Zero-one')).toBeVisible();
    await expect(chart.getByText(name)).toHaveCount(0);
    await clickButton(stage, 'Step');
    await expect(chart.getByText(name)).toBeVisible();
  }
});
