import { expect, type Page } from 'playwright/test';
import { SCENE_NAMES, SCENES } from '#lib/scenes/registry.ts';
import {
  askQuestion,
  getButton,
  MOBILE_OPTIONS,
  clickButton,
  clickMenuItem,
  expectVisibleText,
  showScene,
  test,
} from './support/fixtures.ts';
import { openWithSuspendedScripts } from './support/browser-actions.ts';
import { listUntranslatableWords, readText, startTranslator } from './support/translator.ts';

test.use({ motionPreference: 'reduce' });

/**
 * Waits until `selector` has the same text in each of `translatedPages` as in `referencePage`, which is not translated.
 */
async function expectSameText(referencePage: Page, translatedPages: Page[], selector: string) {
  await expect(async () => {
    const [expectedText, ...actualTexts] = await Promise.all(
      [referencePage, ...translatedPages].map((page) => readText(page, selector)),
    );
    expect(actualTexts).toEqual(translatedPages.map(() => expectedText));
  }).toPass({ intervals: [20, 50, 100], timeout: 10_000 });
  expect(await listUntranslatableWords(referencePage)).toEqual([]);
}

test('a translated student page shows the same text as an untranslated one, through each question and scene', async ({
  room,
}) => {
  const { stage } = room;
  // The tabs of one browser context share a student identity, so all of them show the same votes.
  const referencePage = await room.joinStudent({ reducedMotion: 'reduce' });
  const translatedPages: Page[] = [];
  for (const translatorMode of ['font', 'script', 'in-place'] as const) {
    const page = await referencePage.context().newPage();
    // The columns of a table depend on its width.
    await page.setViewportSize(MOBILE_OPTIONS.viewport);
    await page.goto(room.joinUrl);
    await expectVisibleText(page, 'No score yet');
    await startTranslator(page, translatorMode);
    await expectVisibleText(page, 'NO SCORE YET');
    translatedPages.push(page);
  }
  const voterPage = translatedPages[0]!;
  async function expectText(expectedText: string | RegExp) {
    await expect(referencePage.locator('main')).toContainText(expectedText);
    await expectSameText(referencePage, translatedPages, 'main');
  }

  const voteActions = {
    update: () => clickButton(voterPage, 'NO UPDATE'),
    line: () => voterPage.getByRole('slider').last().press('ArrowRight'),
    mistake: () => clickButton(voterPage, 'NONE'),
    'weights-typed': async () => {
      for (const field of await voterPage.getByRole('textbox').all()) await field.fill('1');
      await clickButton(voterPage, 'SEND');
    },
  };
  for (const [format, castVote] of Object.entries(voteActions)) {
    await askQuestion(stage, format as keyof typeof voteActions);
    await expectText(/You can change your mind|Draw or drag the line/);
    await castVote();
    await expectText('Vote saved');
    await stage.keyboard.press('d');
    await expectText('Voting is closed');
    await stage.keyboard.press('v');
    await expectText('counts.');
    await clickButton(stage, 'Reveal');
    await expectText('Answer:');
  }

  await clickButton(stage, 'Reset');
  for (const scene of SCENE_NAMES) {
    await showScene(stage, scene, ...(scene === 'run' ? [] : [referencePage]));
    for (const name of SCENES[scene].views[0].controlTarget ? ['Finish', 'Reset'] : []) {
      const textBefore = await readText(referencePage, 'main');
      await (name === 'Finish' ? clickMenuItem : clickButton)(stage, name);
      await expect.poll(() => readText(referencePage, 'main'), { intervals: [20] }).not.toBe(textBefore);
      await expectSameText(referencePage, translatedPages, 'main');
    }
  }
  await expect(voterPage.getByText(SCENES[SCENE_NAMES.at(-1)!].title.toUpperCase(), { exact: true })).toBeVisible();
});

test('the translated guide shows the same text as the untranslated one as its figures run', async ({
  server,
  openPage,
}) => {
  const options = { ...MOBILE_OPTIONS, reducedMotion: 'reduce' } as const;
  const pages = await Promise.all([1, 2].map(() => openPage(`${server.origin}/learn`, options)));
  const [referencePage, translatedPage] = pages as [Page, Page];
  for (const page of pages) await expect(page.locator('#own-data').getByLabel('Weights')).toBeVisible();
  await startTranslator(translatedPage, 'font');
  await expect(getButton(translatedPage, 'STEP').first()).toBeVisible();

  for (const name of ['Reset', 'Step', 'Epoch', 'Finish']) {
    for (const page of pages) {
      await page
        .locator('main button', { hasText: new RegExp(`^${name}$`, 'i') })
        .evaluateAll((buttons) => buttons.forEach((element) => (element as HTMLElement).click()));
    }
    await expectSameText(referencePage, [translatedPage], 'main');
  }
  await expect(translatedPage.locator('#run')).toContainText('CONVERGED');
  await expect(translatedPage.locator('#run').getByLabel('Weights')).toHaveText('w = (2, −1), b = 0');
});

test('preserves a name that is typed into a translated form before React hydrates', async ({ room, browser }) => {
  // Avoids the `openPage` fixture, which fails on a page error: React reports the hydration mismatch from which it
  // recovers.
  const studentPage = await (await browser.newContext(MOBILE_OPTIONS)).newPage();
  const resumeScripts = await openWithSuspendedScripts(studentPage, room.joinUrl);
  await studentPage.getByLabel('Name').fill('Ada');
  await startTranslator(studentPage, 'font');
  resumeScripts();
  await expectVisibleText(studentPage, `ROOM ${room.code}`);
  await clickButton(studentPage, 'JOIN');
  await expect(studentPage.getByRole('heading', { name: 'Ada' })).toBeVisible();
});
