import { readFileSync } from 'node:fs';
import type * as Axe from 'axe-core';
import type { Page } from 'playwright/test';
import {
  pollValue,
  PROJECTOR_SIZES,
  type ViewportSize,
  waitForLayout,
  wrapPlaywrightPage,
} from '#tests/browsers/browser-page.ts';
import { auditProjectedPage } from './projector-audit.ts';

declare const axe: typeof Axe;
const AXE_SOURCE = readFileSync(new URL(import.meta.resolve('axe-core/axe.min.js')), 'utf8');

/** Returns a description of each layout container, including the root element, whose content overflows it. */
export function findOverflowingElements(page: Page) {
  return page.evaluate(() =>
    [...document.querySelectorAll('html, header, main, main > div, section, nav')]
      .filter(
        (element) => element.scrollHeight > element.clientHeight + 1 || element.scrollWidth > element.clientWidth + 1,
      )
      .map((element) => `${element.tagName}: ${element.textContent.slice(0, 40)}`),
  );
}

/** Asserts the size rules of a projected page at each of `sizes`. Leaves the viewport at the last. */
export async function expectProjectorLayout(
  stage: Page,
  message = '',
  sizes: readonly ViewportSize[] = PROJECTOR_SIZES,
) {
  for (const size of sizes) {
    await stage.setViewportSize(size);
    await waitForLayout(wrapPlaywrightPage(stage));
    await pollValue(() => stage.evaluate(auditProjectedPage), `${message} at ${size.width} px`).toEqual([]);
  }
}

/** Checks WCAG 2.2 AA, and then checks contrast again in the other colour scheme. */
export async function findAccessibilityViolations(page: Page) {
  await forceFullLayout(page);
  const violations = await runAxe(page, {
    type: 'tag',
    values: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'],
  });
  // A projected page has only one colour scheme.
  if ((await page.locator('[data-projected]').count()) === 0) {
    const isDark = await page.evaluate(() => matchMedia('(prefers-color-scheme: dark)').matches);
    await page.emulateMedia({ colorScheme: isDark ? 'light' : 'dark' });
    violations.push(...(await runAxe(page, { type: 'rule', values: ['color-contrast', 'link-in-text-block'] })));
    await page.emulateMedia({ colorScheme: isDark ? 'dark' : 'light' });
  }
  return violations;
}

/** Loads axe once for each document, and returns only the violations, since serializing every passing node is slow. */
async function runAxe(page: Page, runOnly: Axe.RunOnly) {
  if (await page.evaluate(() => typeof axe === 'undefined')) await page.evaluate(`${AXE_SOURCE};undefined`);
  return page.evaluate(async (runOnly) => {
    const { violations } = await axe.run({ runOnly, resultTypes: ['violations'] });
    return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  }, runOnly);
}

/**
 * An off-screen element with `content-visibility: auto` has a placeholder height, so axe would measure its text as
 * overlapping the content that follows.
 */
function forceFullLayout(page: Page) {
  return page.evaluate(() => {
    for (const element of document.querySelectorAll<HTMLElement>('*')) {
      if (getComputedStyle(element).contentVisibility === 'auto') element.style.contentVisibility = 'visible';
    }
  });
}

/** A 320 px phone, a phone in landscape, and a laptop at 200% zoom. */
const SMALL_VIEWPORTS = [
  { width: 320, height: 568 },
  { width: 640, height: 360 },
  { width: 683, height: 384 },
];

/** Returns an entry for each horizontal page overflow and each off-screen control, at each of `SMALL_VIEWPORTS`. */
export async function findSmallViewportOverflows(page: Page) {
  const originalViewport = page.viewportSize()!;
  const overflows = [];
  for (const viewport of SMALL_VIEWPORTS) {
    await page.setViewportSize(viewport);
    const viewportOverflows = await page.evaluate(async (width) => {
      // A plot measures its size in one frame and renders in the next.
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
      const isInScrollContainer = (element: Element | null): boolean =>
        !!element &&
        ((/auto|scroll/.test(getComputedStyle(element).overflowX) && element.tagName !== 'DIALOG') ||
          isInScrollContainer(element.parentElement));
      const offscreenControls = [...document.querySelectorAll('button, input, select, a')].filter(
        (control) => control.getBoundingClientRect().right > width + 1 && !isInScrollContainer(control),
      );
      return [
        ...(document.documentElement.scrollWidth > width ? ['the page'] : []),
        ...offscreenControls.map((control) => control.outerHTML.slice(-80)),
      ];
    }, viewport.width);
    overflows.push(...viewportOverflows.map((overflow) => `${viewport.width}×${viewport.height}: ${overflow}`));
  }
  await page.setViewportSize(originalViewport);
  return overflows;
}

/** Returns the labels of the scatter plots that lack a text description or a data table. */
export function findUndescribedPlots(page: Page) {
  return page.evaluate(() =>
    [...document.querySelectorAll('svg[role=img]')]
      .filter(
        (plot) =>
          plot.querySelector(':scope > polygon.fill-card') &&
          plot.querySelector('.fill-positive, .fill-negative, canvas'),
      )
      .filter((plot) => plot.ariaLabel!.length < 20 || !plot.parentElement!.querySelector('table tbody tr'))
      .map((plot) => plot.ariaLabel),
  );
}

/** Returns the text of each table cell whose content is wider than the cell, or that extends below its row. */
export function findClippedCells(page: Page) {
  return page
    .getByRole('cell')
    .evaluateAll((cells) =>
      cells
        .filter(
          (cell) =>
            (cell.firstElementChild?.getBoundingClientRect().width ?? 0) > cell.clientWidth ||
            cell.getBoundingClientRect().bottom > cell.parentElement!.getBoundingClientRect().bottom + 1,
        )
        .map((cell) => cell.textContent),
    );
}
