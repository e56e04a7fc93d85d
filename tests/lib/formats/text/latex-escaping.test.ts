import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { escapeLatex, needsUnicodeEngine } from '#lib/formats/text/latex-escaping.ts';
import { writeRunTable } from '#lib/formats/run-table.ts';
import { getProblem } from '#lib/perceptron/problem.ts';
import type { Setup } from '#lib/perceptron/setup.ts';
import { traceSteps } from '#lib/perceptron/trace.ts';
import { writeWorksheetLatex } from '#lib/formats/worksheets/latex.ts';
import { buildBooklet } from '#lib/formats/worksheets/worksheet.ts';
import { hasPrograms } from '#tests/support/programs.ts';
import { createTempDirectory } from '#tests/support/servers.ts';
import { createBuiltInSetup } from '#tests/support/setups.ts';

function createSetup(axes: [string, string]): Setup {
  const { dataset, options } = createBuiltInSetup('XOR', { maxEpochs: 20 });
  return { dataset: { ...dataset, axes }, options };
}

function createDocuments(setup: Setup) {
  const problem = getProblem(setup);
  const table = writeRunTable('latex', { setup, rows: traceSteps(problem, problem.initialWeights, 0, 80) });
  return [table, writeWorksheetLatex(buildBooklet([setup]))].map((chunks) => [...chunks].join(''));
}

/** Runs pdfLaTeX once. Returns its standard output and the uncompressed PDF. */
function compileOnce(source: string) {
  const cwd = createTempDirectory();
  writeFileSync(join(cwd, 'run.tex'), `\\pdfcompresslevel=0\n${source}`);
  const { status, stdout } = spawnSync('pdflatex', ['-halt-on-error', 'run.tex'], { cwd, encoding: 'utf8' });
  expect(status, stdout).toBe(0);
  return { messages: stdout, pdf: readFileSync(join(cwd, 'run.pdf'), 'latin1') };
}

test.each(['花瓣长度', 'Ширина', 'Їжак', 'Ύψος', 'ą', 'ệ', 'مرحبا بك', 'लंबाई'])(
  'preserves the name %s as one segment',
  (name) => {
    expect(escapeLatex(name)).toContain(`{${name}}`);
  },
);

test('requires LuaLaTeX only for a name that TeX’s default fonts cannot print', () => {
  expect(needsUnicodeEngine(['Größe (m³), η', 'Erdős', 'Ширина листа'])).toBe(false);
  for (const source of createDocuments(createSetup(['长度', 'b'])))
    expect(source).toMatch(/^% !TEX program = lualatex\n.*\{长度\}/s);
});

test('a combining mark on a special character cannot inject a command', () => {
  expect(escapeLatex('\\\u0301input')).toBe('\\unicodetext{\u0301}{005C,0301}{dflt}{0}input');
});

test.runIf(hasPrograms('pdflatex'))('pdfLaTeX prints Cyrillic in one pass, with no rerun warning', () => {
  for (const source of createDocuments(createSetup(['Ширина', 'объём']))) {
    const { messages, pdf } = compileOnce(source);
    expect(messages).not.toMatch(/Warning|Rerun|Overfull/);
    const letters = Array.from(pdf.matchAll(/ActualText<FEFF(\w{4})>/g), ([, code]) =>
      String.fromCharCode(parseInt(code!, 16)),
    );
    expect(letters.join('')).toContain('Ширинаобъём');
  }
});

test.runIf(hasPrograms('pdflatex'))('pdfLaTeX warns about a name that it cannot print', () => {
  const [table] = createDocuments(createSetup(['长度', 'b']));
  expect(compileOnce(table!).messages).toContain('A name is printed as code points');
});
