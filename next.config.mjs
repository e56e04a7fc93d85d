/** @type {import('next').NextConfig} */
const config = {
  output: 'export',
  // A fixed build ID makes the output identical on every machine that builds the same sources.
  generateBuildId: () => process.env.NEXT_PUBLIC_BUILD ?? null,
  agentRules: false,
  devIndicators: false,
  // `npm run check` runs the type checker, so the build in an instructor's first `npm start` skips it.
  typescript: { ignoreBuildErrors: true },
  experimental: {
    // The server bundle only prerenders the export and is then discarded. The dev server keeps its source maps.
    serverMinification: false,
    turbopackSourceMaps: process.env.NODE_ENV !== 'production',
    turbopackInputSourceMaps: process.env.NODE_ENV !== 'production',
    // CI builds once from a fresh clone, so it would never read the cache.
    turbopackFileSystemCacheForBuild: !process.env.CI,
  },
  turbopack: { root: import.meta.dirname },
};

export default config;
