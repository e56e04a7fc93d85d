import { expect } from 'playwright/test';
import { getLaunchOptions } from '../support/chromium.ts';
import { uploadFile } from './support/browser-actions.ts';
import { clickButton, clickMenuItem, expectVisibleText, showScene, test } from './support/fixtures.ts';
import { findOverflowingElements } from './support/page-checks.ts';

// Training on 5,000 points needs the optimizing compilers that playwright.config.ts disables.
test.use({ launchOptions: getLaunchOptions() });

test('renders 5,000 points on the student page and the stage without overflow, in every scene that uses the dataset', async ({
  room,
}) => {
  const { stage } = room;
  const studentPage = await room.joinStudent();
  await stage.setViewportSize({ width: 1024, height: 768 });
  const rows = Array.from(
    { length: 5000 },
    (_, index) =>
      `${((index * 37) % 1009) / 100},${((index * 91) % 997) / 100},${index % 7 === 0 || (index * 37) % 1009 > 500 ? 'a' : 'b'}`,
  );
  await clickMenuItem(stage, 'Edit data');
  await uploadFile(stage, `${'A long name '.repeat(8)}.csv`, `${'wide '.repeat(20)},tall,kind\n${rows.join('\n')}`);
  await expect(stage.getByLabel('Forecast')).toContainText('5,000 points, not separable');
  await clickButton(stage, 'Use this data');
  await clickMenuItem(stage, 'Finish');
  await expectVisibleText(studentPage, /^Never converges\. No line separates/);
  await expect(studentPage.locator('figure canvas')).toBeVisible();
  for (const page of [stage, studentPage]) expect(await findOverflowingElements(page)).toEqual([]);

  for (const scene of ['certificate', 'theorem', 'losses'] as const) await showScene(stage, scene, studentPage);
  await clickMenuItem(stage, 'Finish');
  await expect(studentPage.getByLabel('The four learners').getByText(/of.5,?000/)).toHaveCount(4);
});
