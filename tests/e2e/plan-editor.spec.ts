import { expect } from 'playwright/test';
import { getBuiltInDataset } from '#lib/perceptron/datasets.ts';
import { DEFAULT_OPTIONS } from '#lib/perceptron/setup.ts';
import { getButton, clickButton, expectVisibleText, test } from './support/fixtures.ts';

test.use({ motionPreference: 'reduce' });

const SETUP = { dataset: getBuiltInDataset('Four points', 0), options: DEFAULT_OPTIONS };
const PLAN_JSON = JSON.stringify({
  format: 'perceptron-live-plan',
  version: 1,
  title: 'Week 1',
  stops: [
    { scene: 'run', setup: SETUP, t: 12, question: 'update', notes: 'Ask about the last point.' },
    { scene: 'run', setup: SETUP, t: 1 },
  ],
});

test('marks a question that cannot be asked in the plan editor, persists typed notes, and undoes deletions', async ({
  room,
}) => {
  const consolePage = await room.openConsole();
  const stops = consolePage.getByRole('list', { name: 'Stops' }).getByRole('listitem');
  const uploadPlan = (text: string) =>
    consolePage
      .locator('input[type=file][accept*=json]')
      .setInputFiles({ name: 'plan.json', mimeType: 'application/json', buffer: Buffer.from(text) });

  await uploadPlan(PLAN_JSON);
  await expect(stops.first()).toContainText('This question cannot be asked here. The run has converged.');
  await clickButton(consolePage, 'Forward');
  await expectVisibleText(consolePage, 'The question at stop 1 was not asked. The run has converged.');

  await stops.last().getByRole('button').first().click();
  await consolePage.getByLabel('Notes', { exact: true }).pressSequentially('Typed');
  await consolePage.reload();
  await clickButton(consolePage, 'No, show the console');
  await stops.last().getByRole('button').first().click();
  await expect(consolePage.getByLabel('Notes', { exact: true })).toHaveValue('Typed');

  await clickButton(consolePage, 'Delete');
  await expect(stops).toHaveCount(1);
  await expect(getButton(consolePage, 'Undo')).toBeFocused();
  await consolePage.keyboard.press('Enter');
  await expect(stops.nth(1).getByRole('button').first()).toBeFocused();
  await expect(consolePage.getByLabel('Notes', { exact: true })).toHaveValue('Typed');

  await uploadPlan(PLAN_JSON);
  await expect(getButton(consolePage, 'Discard it')).toBeVisible();
  await uploadPlan('{}');
  await expectVisibleText(consolePage, /That is not a saved plan/);
  await expect(getButton(consolePage, 'Discard it')).toBeHidden();

  await clickButton(consolePage, 'No plan');
  await clickButton(consolePage, 'Discard it');
  await expect(stops).toHaveCount(0);
  await clickButton(consolePage, 'Undo');
  await clickButton(consolePage, 'Go to stop 2');
  await expect(consolePage.getByLabel('Speaker notes')).toHaveText('Typed');
});
