import { expect, test } from 'vitest';
import { type TableFormat, writeRunTable } from '#lib/formats/run-table.ts';
import { getProblem } from '#lib/perceptron/problem.ts';
import { traceSteps } from '#lib/perceptron/trace.ts';
import { createBuiltInSetup } from '#tests/support/setups.ts';

function writeTableLines(format: TableFormat, firstPointNumber?: 1) {
  const problem = getProblem(createBuiltInSetup('Four points', { eta: '0.123456789' }));
  return [
    ...writeRunTable(format, {
      setup: problem.setup,
      rows: traceSteps(problem, problem.initialWeights, 2, 3),
      firstPointNumber,
    }),
  ]
    .join('')
    .trimEnd()
    .split('\n');
}

test('CSV has one unrounded number in each cell', () => {
  expect(writeTableLines('csv')).toEqual([
    't,i,x1,x2,y,old_w1,old_w2,old_b,a,ya,update,new_w1,new_w2,new_b',
    '2,2,0,1,-1,0,0,0,0,0,1,0,-0.123456789,-0.123456789',
  ]);
});

test('Markdown has the same number of cells on every line', () => {
  const lines = writeTableLines('markdown');
  expect(lines.map((line) => line.split('|').length)).toEqual([13, 13, 13]);
  expect(lines[2]).toBe('| 2 | 2 | (0, 1) | −1 | (0, 0) | 0 | 0 | 0 | yes | (0, −0.123456789) | −0.123456789 |');
});

test('firstPointNumber applies to Markdown and LaTeX, but not to CSV or JSON', () => {
  expect(writeTableLines('markdown', 1)[2]).toContain('| 2 | 3 | (0, 1) |');
  expect(writeTableLines('latex', 1).join('')).toContain('$2$ & $3$ & $(0, 1)$');
  for (const format of ['csv', 'json'] as const) expect(writeTableLines(format, 1)).toEqual(writeTableLines(format));
});

test('LaTeX output is a complete ASCII document', () => {
  const lines = writeTableLines('latex');
  expect(lines.join('')).toMatch(/^\\documentclass[ -~]+\\end\{document\}$/);
  expect(lines).toContain(
    String.raw`$2$ & $2$ & $(0, 1)$ & $-1$ & $(0, 0)$ & $0$ & $0$ & $0$ & yes & $(0, -0.123456789)$ & $-0.123456789$ \\`,
  );
});
