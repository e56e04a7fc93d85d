import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { hasPrograms } from '#tests/support/programs.ts';
import { createTempDirectory } from '#tests/support/servers.ts';
import { buildWorkbook } from '#tests/support/workbook.ts';
import { CLI_PATH, runCommandSync } from '#tests/support/cli-process.ts';

const FOUR_POINTS_CSV = '1,0,1\n1,1,1\n0,1,-1\n-1,0,-1\n';
const FLOWERS_CSV =
  ',"length, cm",width,height,Kind\n1,1,0,9,rose\n2,1,1,8,rose\n3,5,5,7,iris\n4,0,1,6,tulip\n5,-1,0,5,tulip\n6,NA,0,4,tulip\n';

const runCli = (args: string | string[], input: string | Uint8Array = '', env = process.env) =>
  runCommandSync(typeof args === 'string' ? args.split(' ') : args, { input, env });

const runTraceSummary = (args: string, input?: string): unknown =>
  JSON.parse(runCli(`trace ${args} --summary --format json`, input).stdout);
const EXPECTED_SUMMARY = { converged: true, separable: true, updates: 4, epochs: 3, w: ['2', '-1'], b: '0' };

test('gives the same summary for a file, standard input and a built-in dataset', () => {
  const path = join(createTempDirectory(), 'four.csv');
  writeFileSync(path, FOUR_POINTS_CSV);
  expect([
    runTraceSummary(path),
    runTraceSummary('-', FOUR_POINTS_CSV),
    runTraceSummary('--dataset four-points'),
  ]).toEqual([EXPECTED_SUMMARY, EXPECTED_SUMMARY, EXPECTED_SUMMARY]);
});

test.each([
  ['--dataset AND --eta 0.1', { updates: 18, epochs: 9, w: ['0.3', '0.2'], b: '-0.4' }],
  ['--dataset AND --tie negative', { updates: 10, w: ['2', '1'], b: '-2' }],
  ['--dataset four-points --start -0,-1,0 --eta 2 --no-bias', { updates: 1, w: ['2', '-1'], b: '0' }],
  ['--dataset four-points --max-epochs 2', { converged: false, separable: true, epochs: 2 }],
  ['--dataset XOR --max-epochs 50000', { converged: false, separable: false, updates: 200_000 }],
])('prints the expected summary for trace %s', (args, expected) => {
  expect(runTraceSummary(args)).toMatchObject(expected);
});

test('writes all rows to standard output and notices to standard error, in every format', () => {
  const [table, csv, json, markdown, latex] = ['table', 'csv', 'json', 'markdown', 'latex'].map((format) =>
    runCli(`trace - --format ${format}`, FOUR_POINTS_CSV),
  );
  expect(table!.stdout).toMatch(
    /\n 6 +2 +\(0, 1\) +-1 +\(2, 0\) +1 +1 +-1 +yes +\(2, -1\) +0\n.*Converged after 4 updates in 3 epochs/s,
  );
  expect(csv!.stdout.trim().split('\n')).toHaveLength(13);
  expect(JSON.parse(json!.stdout)).toMatchObject({
    ...EXPECTED_SUMMARY,
    rows: { length: 12, 6: { t: 6, x: ['0', '1'], updated: true, newW: ['2', '-1'] } },
  });
  expect(markdown!.stdout).toContain('| 11 | 3 |');
  expect(latex!.stdout).toContain('$11$ & $3$');
  expect(csv).toMatchObject({ status: 0, stderr: expect.stringContaining('+1 is “1” (2 points)') });
});

test('lists the values and flag of each unresolved option, and selects columns by name or position', () => {
  const result = runCli('trace -', FLOWERS_CSV);
  expect(result).toMatchObject({ status: 1, stdout: '' });
  expect(result.stderr).toMatch(
    /--columns A,B: .*2 \(length, cm\), 3 \(width\).*\n.*--positive TEXT and --negative TEXT: rose \(2 rows\), iris/,
  );

  for (const columns of ['2,3', 'length, cm,WIDTH']) {
    const { stdout, stderr } = runCli(
      [
        'trace',
        '-',
        '--columns',
        columns,
        ...'--label 5 --positive rose --negative tulip --summary --format json'.split(' '),
      ],
      FLOWERS_CSV,
    );
    expect(JSON.parse(stdout)).toEqual(EXPECTED_SUMMARY);
    expect(stderr).toMatch(/\(other class: iris\): line 4\n.*\(missing value\): line 7/);
  }
});

test('accepts full-width digits and commas in flags', () => {
  expect(runTraceSummary('- --columns １，２ --label ３ --start （０，０，０）', FOUR_POINTS_CSV)).toEqual(
    EXPECTED_SUMMARY,
  );
});

test('selects the columns of an ARFF file by attribute name', () => {
  expect(runTraceSummary('tests/fixtures/imports/attributes.arff --columns width,height')).toEqual(EXPECTED_SUMMARY);
});

test('names the required LaTeX engine when a column name is Chinese', () => {
  const { stdout, stderr } = runCli('trace - --format latex', `\uFEFF长度,宽度,y\n${FOUR_POINTS_CSV}`);
  expect(stdout).toContain('长度');
  expect(stderr).toContain('Compile this with lualatex or xelatex');
});

test('requires --sheet for a workbook with two sheets of data', () => {
  const workbookBytes = buildWorkbook({ Old: [[1, 2, 1]], New: [[3, 4, 1]] });
  expect(runCli('trace -', workbookBytes).stderr).toContain('--sheet NAME: Old, New');
  expect(runCli('trace - --sheet new --summary', workbookBytes).stdout).toContain('w = (3, 4), b = 1');
});

test.each([
  ['trace', 'Specify a file'],
  ['trace no-such.csv', 'Cannot read no-such.csv'],
  ['trace --dataset mnist', 'Four points, Separable'],
  ['trace - --dataset XOR', 'not both'],
  ['trace --dataset XOR --label 2', 'only to a file'],
  ['trace - --eta 0', 'greater than 0'],
  ['trace - --start 1,2', 'three numbers'],
  ['trace - --max-epochs 1.5', 'whole number'],
  ['trace - --format xml', 'markdown'],
  ['trace - --columns 1,9', 'no column “9”'],
  ['trace - --columns 1,3 --label 3', 'three different columns'],
  ['trace - --positive cat', 'no class “cat”'],
  ['trace - --positive 1 --negative +1', 'both +1 and −1'],
  ['worksheet --variants 0', 'whole number'],
  ['worksheet --dataset XOR --variants 2', 'generate their own data'],
  ['trcae', 'trcae'],
])('%s exits with status 1 and an error message', (args, expectedMessage) => {
  expect(runCli(args, FOUR_POINTS_CSV)).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining(expectedMessage),
  });
});

test('exits with status 0 and no message when the output pipe closes', async () => {
  const child = spawn(process.execPath, [CLI_PATH, ...'trace --dataset XOR --max-epochs 1000000000'.split(' ')]);
  let stderr = '';
  child.stderr.on('data', (chunk: Buffer) => (stderr += chunk.toString()));
  await once(child.stdout, 'data');
  child.stdout.destroy();
  expect([await once(child, 'close'), stderr]).toEqual([[0, null], '']);
});

test.each(['table', 'json'])('streams 400,000 rows as %s with a heap smaller than the output', (format) => {
  const { status, stdout } = runCli(`trace --dataset XOR --max-epochs 100000 --format ${format}`, '', {
    ...process.env,
    NODE_OPTIONS: '--max-old-space-size=16',
  });
  expect([status, stdout.length > 24e6, stdout.includes('399999')]).toEqual([0, true, true]);
});

test('worksheet prints N exercises and then their answer keys, deterministically for a seed', () => {
  const { stdout } = runCli('worksheet --variants 3 --seed 9');
  expect(
    [...stdout.matchAll(/<h1>(.+?)<\/h1>/g)].map(([, title]) => title!.replace(/.*(worksheet|key): Variant/, '$1')),
  ).toEqual(['worksheet', 'key'].flatMap((part) => [1, 2, 3].map((number) => `${part} ${number}`)));
  expect(runCli('worksheet --variants 3 --seed 9').stdout).toBe(stdout);
});

test.runIf(hasPrograms('pdflatex'))(
  'generates LaTeX that compiles when column names contain special characters',
  () => {
    const csvText = `"50% & $_^{#~\\end{document}","[Größe] <η> 学生 🙂 ""q""",Kind\n1,0,a_b\n0,1,\\relax\u00a0ı\n`;
    for (const args of [
      'trace - --format latex',
      'trace - --format latex --summary',
      'trace --dataset Iris --eta 0.1234567890123456 --format latex',
      'worksheet --dataset Iris --eta 0.1234567890123456 --format latex',
      'worksheet - --format latex',
      'worksheet --variants 2 --format latex',
    ]) {
      const cwd = createTempDirectory();
      writeFileSync(join(cwd, 'run.tex'), runCli(args, csvText).stdout);
      const { status, stdout } = spawnSync('pdflatex', ['-halt-on-error', 'run.tex'], {
        cwd,
        encoding: 'utf8',
      });
      expect([status, stdout.match(/^!.*|Overfull.*/m)]).toEqual([0, null]);
    }
  },
);
