import { readFileSync } from 'node:fs';
import { expect, type Page } from 'playwright/test';
import sharp from 'sharp';
import { COLORS } from '../../tailwind.config.ts';
import { dropFile } from './support/browser-actions.ts';
import {
  chooseDataset,
  clickButton,
  clickMenuItem,
  expectVisibleText,
  getButton,
  showScene,
  test,
} from './support/fixtures.ts';
import { findAccessibilityViolations } from './support/page-checks.ts';

test.use({ motionPreference: 'reduce' });

async function downloadFile(page: Page, buttonName: string) {
  const [download] = await Promise.all([page.waitForEvent('download'), clickButton(page, buttonName)]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

/** Returns the text of an SVG file, including its title, without whitespace. */
const readSvgText = (bytes: Buffer) => String(bytes).replaceAll(/<style>.*<\/style>|<[^>]*>|\s/g, '');

const readPixels = (bytes: Buffer) => sharp(bytes).resize(200, 150, { fit: 'fill' }).removeAlpha().raw().toBuffer();

test('saves the plot as a self-contained SVG, and as a PNG that looks the same', async ({ room: { stage } }) => {
  await chooseDataset(stage, 'Iris');
  await clickButton(stage, 'Step');
  await expectVisibleText(stage, 'Epoch 1 (1 of 100 seen)');
  await clickMenuItem(stage, 'Save a figure');
  const svg = await downloadFile(stage, 'Save figure as SVG');
  const png = await downloadFile(stage, 'Save figure as PNG');
  expect(await findAccessibilityViolations(stage)).toEqual([]);

  expect([svg.name, png.name]).toEqual(['the-run-iris-step-1.svg', 'the-run-iris-step-1.png']);
  for (const text of ['+1versicolor', 'x₁:sepallength(cm)', 'x₂:petallength(cm)'])
    expect(readSvgText(svg.bytes)).toContain(text);
  expect(String(svg.bytes)).toContain('src:url(data:font/woff2;base64,');
  expect(String(svg.bytes)).not.toMatch(/var\(|class=|oklab\(|foreignObject|url\((?!#|data:)/);

  const { width, height } = await sharp(png.bytes).metadata();
  expect(Math.max(width, height)).toBe(2400);
  // sharp draws the SVG with a renderer that is not the browser's.
  const [svgPixels, pngPixels] = [await readPixels(svg.bytes), await readPixels(png.bytes)];
  const totalDifference = svgPixels.reduce((sum, value, index) => sum + Math.abs(value - pngPixels[index]!), 0);
  expect(totalDifference / svgPixels.length).toBeLessThan(3);
  expect((await sharp(png.bytes).stats()).channels[0]!.stdev).toBeGreaterThan(20);
});

test('saves neither the answer during a vote nor any control, and saves a figure from the report', async ({ room }) => {
  const { stage } = room;
  const expectedAnswer = '(1,−1)';
  for (const name of ['Step', 'Step', 'Ask the class']) await clickButton(stage, name);
  await expect(getButton(stage, 'Close and discuss')).toBeVisible();
  await clickMenuItem(stage, 'Save a figure');
  const voteText = readSvgText((await downloadFile(stage, 'Save whole view as SVG')).bytes);
  expect(voteText).toContain('Updateornot?');
  for (const text of [expectedAnswer, 'Answer', 'Closeanddiscuss']) expect(voteText).not.toContain(text);

  for (const name of ['Close', 'Reveal']) await clickButton(stage, name);
  const consolePage = await room.openConsole();
  for (const name of ['Report', 'Save a figure of question 1']) await clickButton(consolePage, name);
  const { name, bytes } = await downloadFile(consolePage, 'Save whole view as SVG');
  expect(name).toBe('question-1-four-points-whole-view.svg');
  expect(readSvgText(bytes)).toContain(expectedAnswer);
});

test('saves the numbers in a scene’s fields', async ({ room: { stage } }) => {
  await showScene(stage, 'explore');
  await clickMenuItem(stage, 'Save a figure');
  const { bytes } = await downloadFile(stage, 'Save whole view as SVG');
  expect(readSvgText(bytes)).toMatch(/w=\(0\.5,1\.5\)b=−0\.9/);
});

test('saves a canvas layer in the light theme from the dark guide', async ({ server, openPage }) => {
  const page = await openPage(`${server.origin}/learn`, {
    viewport: { width: 1280, height: 720 },
    colorScheme: 'dark',
  });
  const figure = page.getByRole('group', { name: 'Your figure' });
  await expect(getButton(figure, 'Step')).toBeVisible();
  // Identical points accumulate to an opaque colour.
  await dropFile(page, '1,1,1\n-1,0,-1\n'.repeat(200));
  await clickButton(page, 'Use this data');
  await expect(figure.locator('figure canvas')).toBeVisible();
  await clickButton(figure, 'Save a figure');

  const svgText = String((await downloadFile(page, 'Save figure as SVG')).bytes);
  const [lightColor, darkColor] = COLORS.card;
  expect(svgText).toContain(`fill="${lightColor}"`);
  expect(svgText).not.toContain(darkColor);
  const layerBytes = Buffer.from(/data:image\/png;base64,([^"]+)/.exec(svgText)![1]!, 'base64');
  const layerPixels = await sharp(layerBytes).raw().toBuffer();
  const expectedRgba = Buffer.from(`${COLORS.positive[0].slice(1)}ff`, 'hex');
  const hasLightPoint = layerPixels.some(
    (_, offset) =>
      offset % 4 === 0 && expectedRgba.every((value, channel) => Math.abs(value - layerPixels[offset + channel]!) <= 3),
  );
  expect(hasLightPoint).toBe(true);
  await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark');
});
