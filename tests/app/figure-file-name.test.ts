import { expect, test } from 'vitest';
import { buildFileName } from '#app/_features/figure-export/file-name.ts';

test.each([
  [['The run', '', 'step 3'], 'the-run-step-3.svg'],
  [['The run', '../a:b\\c?.csv'], 'the-run-a-b-c-csv.svg'],
  [['The run', 'Größe 身長'], 'the-run-größe-身長.svg'],
  [['x'.repeat(200), 'Figure 2'], `${'x'.repeat(40)}-figure-2.svg`],
])('names a figure from the parts %j', (parts, expectedName) => {
  expect(buildFileName(parts, 'svg')).toBe(expectedName);
});
