import { resolve } from 'node:path';
import { build, type Plugin } from 'esbuild';

/** Lets esbuild omit a module of lib/ whose exports are unused, such as the question types. None has a side effect. */
const PURE_MODULES_PLUGIN: Plugin = {
  name: 'pure-modules',
  setup(pluginBuild) {
    pluginBuild.onResolve({ filter: /^\..*\.ts$/ }, ({ path, resolveDir, kind }) =>
      kind === 'entry-point' ? null : { path: resolve(resolveDir, path), sideEffects: false },
    );
  },
};

/** Bundles the bootstrap script that pages/_document.tsx inlines in the student page. */
export async function bundleInlineScript(): Promise<void> {
  await build({
    entryPoints: ['app/_features/student/bootstrap/bootstrap-script.ts'],
    outfile: '.generated/bootstrap-script.js',
    bundle: true,
    minify: true,
    plugins: [PURE_MODULES_PLUGIN],
    legalComments: 'none',
    target: ['safari16.4', 'chrome111', 'firefox128'],
    define: { 'process.env.NEXT_PUBLIC_BUILD': JSON.stringify(process.env.NEXT_PUBLIC_BUILD ?? '') },
  });
}
