import { expect, test } from 'vitest';
import { escapeLatex } from '#lib/formats/text/latex-escaping.ts';
import { getProblem } from '#lib/perceptron/problem.ts';
import { DEFAULT_OPTIONS, type Setup } from '#lib/perceptron/setup.ts';
import { trainPerceptron } from '#lib/perceptron/trace.ts';
import { writeWorksheetHtml } from '#lib/formats/worksheets/html.ts';
import { buildBooklet } from '#lib/formats/worksheets/worksheet.ts';
import { generateVariants } from '#lib/formats/worksheets/variants.ts';
import { createBuiltInSetup } from '#tests/support/setups.ts';

const generateDefaultVariants = (count: number, seed: number) =>
  generateVariants(count, seed, DEFAULT_OPTIONS) as Setup[];
const renderBookletHtml = (...bookletArguments: Parameters<typeof buildBooklet>) =>
  [...writeWorksheetHtml(buildBooklet(...bookletArguments))].join('');

test('variants are distinct regardless of point order, and take the same number of updates and epochs', () => {
  const variants = generateDefaultVariants(200, 5);
  expect(new Set(variants.map(({ dataset }) => dataset.points.toSorted().join())).size).toBe(200);
  for (const setup of variants)
    expect(trainPerceptron(getProblem(setup))).toMatchObject({ converged: true, updates: 4, epochs: 3 });
  expect(generateDefaultVariants(3, 5)).toEqual(variants.slice(0, 3));
  expect(generateDefaultVariants(3, 6)).not.toEqual(variants.slice(0, 3));
});

test('rejects options that allow no variant', () => {
  expect(generateVariants(1, 1, { ...DEFAULT_OPTIONS, maxEpochs: 2 })).toHaveProperty('rejected');
});

test('a worksheet contains the points but no answers, and its answer key contains every row', () => {
  const [worksheetHtml, answerKeyHtml] = (['worksheet', 'key'] as const).map((part) =>
    renderBookletHtml([createBuiltInSetup('Four points')], part),
  );
  expect(worksheetHtml).toContain(`<td>15</td><td>4</td><td>(−1, 0)</td><td>−1</td>${'<td></td>'.repeat(7)}`);
  expect(worksheetHtml).not.toMatch(/yes|Converged|\(2, −1\)|stroke="#000"/);
  expect(answerKeyHtml).toContain(
    '<td>6</td><td>3</td><td>(0, 1)</td><td>−1</td><td>(2, 0)</td><td>1</td><td>1</td><td>−1</td><td>yes</td><td>(2, −1)</td><td>0</td>',
  );
  expect(answerKeyHtml).toMatch(/stroke="#000".*Converged after 4 updates in 3 epochs/s);
});

test('a long run is truncated to 60 steps, with a note', () => {
  expect(buildBooklet([createBuiltInSetup('Iris')]).map(({ rows }) => rows.length)).toEqual([60, 60]);
  expect(renderBookletHtml([createBuiltInSetup('Iris')])).toMatch(
    /first 60 steps.*stop after 60 steps.*w = \(−3\.4, 9\.1\)/s,
  );
});

test('escapes dataset and axis names in HTML and LaTeX', () => {
  const { dataset, options } = createBuiltInSetup('XOR');
  expect(
    renderBookletHtml([{ options, dataset: { ...dataset, name: '</title><script>', axes: ['<img>', '&'] } }]),
  ).not.toMatch(/<script|<img/);
  expect(escapeLatex('50% & $x_1^2$ \\input{é} η 学')).toBe(
    String.raw`50\% \& \$x\_1\textasciicircum{}2\$ \textbackslash{}input\{\'{e}\} $\eta$ \unicodetext{学}{5B66}{dflt}{0}`,
  );
});
