// Entry point of `npm run screenshots`. Drives the built product through a lecture, and writes the manual's images.
import { mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium, type Locator, type Page } from 'playwright';
import sharp from 'sharp';
import { getLaunchOptions } from '#tests/support/chromium.ts';
import { launchServer, runCommand } from '#tests/support/cli-process.ts';

const OUTPUT_DIRECTORY = join(import.meta.dirname, '../../docs/images');
/** Only displayed, as the join address. Every page connects to the loopback interface. */
const PUBLIC_URL = 'https://perceptron.example.edu';
const LAPTOP_OPTIONS = { viewport: { width: 1280, height: 720 }, reducedMotion: 'reduce' } as const;
const PHONE_OPTIONS = { viewport: { width: 360, height: 640 }, reducedMotion: 'reduce' } as const;
/** Enough for the console to report the simulated class's misconceptions. */
const DIAGNOSTIC_QUESTION_COUNT = 3;

const clickButton = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();

/** Saves `element` if it is given, and otherwise the viewport of `page`. */
async function saveScreenshot(name: string, page: Page, element?: Locator) {
  await page.mouse.move(0, 0);
  await page.evaluate(async () => {
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    await document.fonts.ready;
  });
  const screenshot = await (element ?? page).screenshot({ animations: 'disabled' });
  // A 256-colour palette makes the file less than half as large.
  await sharp(screenshot)
    .png({ palette: true, dither: 0 })
    .toFile(join(OUTPUT_DIRECTORY, `${name}.png`));
  console.log(`Wrote docs/images/${name}.png`);
}

using dataDirectory = mkdtempDisposableSync(join(tmpdir(), 'perceptron-live-screenshots-'));
const server = await launchServer(dataDirectory.path, ['--port', '0', '--public-url', PUBLIC_URL]);
const browser = await chromium.launch(getLaunchOptions());
try {
  const instructorContext = await browser.newContext(LAPTOP_OPTIONS);
  const stage = await instructorContext.newPage();
  await stage.goto(server.url, { waitUntil: 'networkidle' });
  await saveScreenshot('home', stage);

  await clickButton(stage, 'Start a room');
  const { stdout: password } = await runCommand(['password', '--data', dataDirectory.path]);
  await stage.getByLabel('Instructor password').fill(password.trim());
  await stage.getByLabel('Remember it in this browser').check();
  await clickButton(stage, 'Start');
  await stage.getByText('Test with your phone').waitFor();
  await saveScreenshot('lobby', stage);

  for (const name of ['More', 'Edit data']) await clickButton(stage, name);
  await stage.getByText('converges after').waitFor();
  await saveScreenshot('editor', stage, stage.getByRole('dialog'));

  // The remaining images need a class, so they show a rehearsal that one real student joins.
  await stage.goto(server.url, { waitUntil: 'networkidle' });
  await clickButton(stage, 'Rehearse');
  await stage.getByText('60 students joined').waitFor();
  const joinUrl = `${server.url}/${await stage.getByLabel('Room code').innerText()}`;
  const phone = await browser.newPage(PHONE_OPTIONS);
  await phone.goto(joinUrl);
  await clickButton(phone, 'Join');
  await phone.getByText('No score yet').waitFor();
  const consolePage = await instructorContext.newPage();
  await consolePage.goto(`${joinUrl}/console`);
  await clickButton(consolePage, 'No, show the console');
  const waitForSimulatedVotes = () => stage.getByText(/^6[01] of 61 voted/).waitFor();

  for (const t of [1, 2]) {
    await clickButton(stage, 'Step');
    await stage.getByText(`${t} of 4 seen`).waitFor();
  }
  await clickButton(stage, 'Ask the class');
  await clickButton(phone, 'Update');
  await phone.getByText('Vote saved', { exact: true }).waitFor();
  await stage.getByText('61 of 61 voted').waitFor();
  await saveScreenshot('vote', stage);
  await saveScreenshot('phone', phone);
  await clickButton(stage, 'Reveal');
  await stage.getByLabel('How the class voted').waitFor();
  await saveScreenshot('reveal', stage);

  await stage.getByLabel('Question', { exact: true }).selectOption({ label: 'Where will the line go?' });
  // The first of these questions has a vertical line as its answer, and the second a sloping one.
  for (const weightsText of ['w = (2, 0), b = 1', 'w = (2, −1), b = 0']) {
    await clickButton(stage, 'Ask the class');
    await waitForSimulatedVotes();
    await clickButton(stage, 'Reveal');
    await stage.getByLabel('Weights').filter({ hasText: weightsText }).waitFor();
  }
  await saveScreenshot('class-lines', stage);

  for (let questionNumber = 1; questionNumber <= DIAGNOSTIC_QUESTION_COUNT; questionNumber++) {
    await clickButton(consolePage, 'Ask a diagnostic question');
    await waitForSimulatedVotes();
    if (questionNumber === DIAGNOSTIC_QUESTION_COUNT) await saveScreenshot('console', consolePage);
    await clickButton(stage, 'Reveal');
    await stage.getByLabel('How the class voted').waitFor();
  }

  await clickButton(consolePage, 'Report');
  await consolePage.getByLabel('Questions').getByRole('figure').first().waitFor();
  await saveScreenshot('report', consolePage);

  await clickButton(consolePage, 'Controls');
  await clickButton(consolePage, '15-minute plan');
  await clickButton(consolePage, 'Forward');
  await consolePage.getByText(/^Stop 1 of/).waitFor();
  await consolePage.evaluate(() => scrollTo(0, 0));
  await saveScreenshot('plan', consolePage);
} finally {
  await browser.close();
  await server.kill();
}
