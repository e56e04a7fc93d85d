// Builds dist/: the CLI bundle and the static pages that it serves.
import { execFileSync } from 'node:child_process';
import { readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { brotliCompress, gzip } from 'node:zlib';
import { build } from 'esbuild';
import manifest from '../package.json' with { type: 'json' };
import { BUILD_ID_FILE } from '#server/http/static-site.ts';
import { bundleInlineScript } from './inline-script.ts';
import { buildFontSubsets } from './fonts.ts';

const PAGES_DIRECTORY = 'dist/pages';

await buildFontSubsets();
await bundleInlineScript();
execFileSync(process.execPath, ['node_modules/next/dist/bin/next', 'build'], {
  stdio: 'inherit',
  env: { ...process.env, NEXT_TELEMETRY_DISABLED: '1', NODE_ENV: 'production' },
});

await rm('dist', { recursive: true, force: true });
await build({
  entryPoints: { cli: 'server/cli/bin.ts' },
  outdir: 'dist',
  bundle: true,
  splitting: true,
  // V8 keeps the source text in memory, so this saves about 6 MB. Names are kept, so stack traces stay readable.
  minifyWhitespace: true,
  lineLimit: 120,
  // The CLI's libraries are bundled, because resolving them on disk would take longer than a typical command.
  external: Object.keys(manifest.dependencies),
  banner: {
    js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
  },
  platform: 'node',
  format: 'esm',
  target: 'node26',
});

await rename('out', PAGES_DIRECTORY);
await writeFile(join(PAGES_DIRECTORY, BUILD_ID_FILE), process.env.NEXT_PUBLIC_BUILD ?? '');
const files = (await readdir(PAGES_DIRECTORY, { recursive: true })).map((file) => join(PAGES_DIRECTORY, file));
await Promise.all(files.filter((file) => /\.(html|js|css|svg)$/.test(file)).map(compressFile));

/** Writes Brotli and gzip variants of `file`. Browsers request Brotli only over HTTPS, so plain HTTP needs gzip. */
async function compressFile(file: string): Promise<void> {
  const bytes = await readFile(file);
  await writeFile(`${file}.br`, await promisify(brotliCompress)(bytes));
  await writeFile(`${file}.gz`, await promisify(gzip)(bytes, { level: 9 }));
}
