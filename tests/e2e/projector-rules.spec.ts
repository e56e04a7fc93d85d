// The size rules of the stage, in every scene, question and reveal.
import { expect } from 'playwright/test';
import { PROJECTOR_SIZES, wrapPlaywrightPage } from '#tests/browsers/browser-page.ts';
import { openTour, TOUR_DATASETS } from '#tests/browsers/tour.ts';
import { test } from './support/fixtures.ts';
import { expectProjectorLayout } from './support/page-checks.ts';
import { auditProjectedPage } from './support/projector-audit.ts';

test.use({ motionPreference: 'reduce', isServerSeeded: true });

for (const datasetName of TOUR_DATASETS) {
  for (const [subject, method] of [
    ['scene', 'visitScenes'],
    ['question and reveal', 'visitQuestions'],
  ] as const) {
    test(`every ${subject} meets the size rules on ${datasetName}`, async ({ server, openPage }) => {
      test.slow();
      const page = await openPage(server.origin);
      const stage = wrapPlaywrightPage(page);
      const sizes = [...PROJECTOR_SIZES];

      async function expectSizeRules(stateName: string) {
        // Starting with the previous state's last size saves a resize.
        await expectProjectorLayout(page, stateName, sizes.reverse());
        if (stateName.endsWith('-vote'))
          await expect(page.locator('[data-question] h2, h2[data-question]')).toBeVisible();
        expect(
          await page.getByRole('navigation').locator('button, select, a').filter({ visible: true }).count(),
        ).toBeLessThanOrEqual(11);
      }

      const serverUrl = `http://127.0.0.1:${server.port}`;
      using tour = await openTour({ serverUrl, origin: server.origin, stage, visitState: expectSizeRules });
      await tour[method](datasetName);
    });
  }
}

test('the audit reports small, clipped and overlapping text', async ({ page }) => {
  await page.setViewportSize(PROJECTOR_SIZES[1]);
  await page.setContent(`<!doctype html><style>html { font: 24px/1.5 sans-serif } p { margin: 0 }</style>
      <p style="font-size: 31px">small</p>
      <p data-arithmetic style="font-size: 43px">sum</p>
      <button style="font-size: 23px">control</button>
      <p data-tick-label style="font-size: 24px">not a number</p>
      <svg viewBox="0 0 200 100" width="100" height="50"><text y="50" font-size="40">scaled</text></svg>
      <p style="font-size: 32px; width: 2em; overflow: hidden">truncated</p>
      <p style="font-size: 32px">below</p><p style="font-size: 32px; margin-top: -1.5em">above</p>`);
  expect(await page.evaluate(auditProjectedPage)).toEqual([
    'text of 31.0 px: small',
    'question of 43.0 px: sum',
    'control of 23.0 px: control',
    'text of 24.0 px: not a number',
    'text of 20.0 px: scaled',
    'clipped: truncated',
    'overlap: below / above',
  ]);
});
