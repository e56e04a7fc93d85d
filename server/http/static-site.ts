// Serves the exported Next.js pages, which the build has already compressed, from memory. No response holds a file
// descriptor, so an aborted download has nothing to release. Hono's `serveStatic` opens a stream for each request, and
// its `etag` middleware hashes each response.
import { hash } from 'node:crypto';
import { readFileSync, readdirSync, statSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { type Context, Hono } from 'hono';
import { getMimeType } from 'hono/utils/mime';
import { parseAccept } from 'hono/utils/accept';
import { WORKSHEET_STYLE } from '#lib/formats/worksheets/style.ts';
import type { AppEnv } from './http-server.ts';
import { createSecurityHeaders } from './headers.ts';
import { rewriteRoomPath } from './room-path.ts';

/** Contains the build ID, which is also compiled into each page. */
export const BUILD_ID_FILE = 'build.txt';

/** The suffix of each precompressed variant, in order of preference. Browsers list gzip before the smaller Brotli. */
const ENCODING_SUFFIXES = { br: '.br', gzip: '.gz' };

interface CachedFile {
  body: Buffer<ArrayBuffer>;
  etag: string;
  lastModified: string;
}

export function createStaticSite(directory: string): { pages: Hono<AppEnv>; build: string } {
  /** The URL path of every file that is in the directory now. Nothing else is ever opened. */
  const paths = new Set(
    readdirSync(directory, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile() && !entry.name.startsWith('.'))
      .map(({ parentPath, name }) => `/${relative(directory, join(parentPath, name)).replaceAll(sep, '/')}`),
  );
  const cache = new Map<string, CachedFile>();
  const readText = (path: string): string => readFileSync(join(directory, path), 'utf8');
  const notFoundPage = readText('404.html');
  const documents = [...paths].filter((path) => path.endsWith('.html')).map(readText);

  /** Throws if the file cannot be read. It ignores `Range`. */
  function serveFile(context: Context, requestPath: string, cacheControl: string): Response {
    const stem = requestPath.replace(/\/$/, '');
    const path = [stem, `${stem}.html`, `${stem}/index.html`].find((candidate) => paths.has(candidate));
    if (!path) return context.html(notFoundPage, 404);

    const acceptedEncodings = parseAccept(context.req.header('Accept-Encoding') ?? '');
    const [encoding, suffix = ''] =
      Object.entries(ENCODING_SUFFIXES).find(
        ([name, variantSuffix]) =>
          paths.has(path + variantSuffix) &&
          acceptedEncodings.some(({ type, q }) => type.toLowerCase() === name && q > 0),
      ) ?? [];
    const filePath = join(directory, path + suffix);
    const file = cache.get(filePath) ?? loadFile(filePath);
    // An upgrade has removed the file. On a 404, nginx tries the next process.
    if (!file) return context.html(notFoundPage, 404);
    cache.set(filePath, file);

    const cacheHeaders = { 'Cache-Control': cacheControl, ETag: file.etag, Vary: 'Accept-Encoding' };
    if (context.req.header('If-None-Match')?.includes(file.etag))
      return new Response(null, { status: 304, headers: cacheHeaders });
    return new Response(file.body, {
      headers: {
        ...cacheHeaders,
        'Content-Type': getMimeType(path) ?? 'application/octet-stream',
        'Content-Length': String(file.body.length),
        'Last-Modified': file.lastModified,
        'X-Content-Type-Options': 'nosniff',
        ...(encoding && { 'Content-Encoding': encoding }),
      },
    });
  }

  const selfSource = "'self'";
  const pages = new Hono<AppEnv>();
  pages
    // These file names contain a content hash. The content security policy is omitted: it exceeds 1 kB and applies only
    // to documents.
    .all('/_next/static/*', (context) => serveFile(context, context.req.path, 'public, max-age=31536000, immutable'))
    .all(
      '*',
      createSecurityHeaders({
        defaultSrc: [selfSource],
        scriptSrc: [selfSource, ...computeInlineScriptHashes(documents)],
        styleSrc: [selfSource, formatCspHash(WORKSHEET_STYLE)],
        formAction: [selfSource],
      }),
      (context) => serveFile(context, rewriteRoomPath(context.req.path) ?? context.req.path, 'no-cache'),
    );
  return { pages, build: readText(BUILD_ID_FILE) };
}

/** Returns null if there is no such file. It is synchronous, so that concurrent first requests open only one descriptor. */
function loadFile(filePath: string): CachedFile | null {
  const stats = statSync(filePath, { throwIfNoEntry: false });
  if (!stats) return null;
  const body = readFileSync(filePath);
  // The ETag is derived from the content, so that every process of a cluster sends the same one.
  return { body, etag: `"${hash('sha256', body, 'base64url').slice(0, 22)}"`, lastModified: stats.mtime.toUTCString() };
}

function computeInlineScriptHashes(documents: string[]): string[] {
  const scripts = documents.flatMap((html) => [...html.matchAll(/<script[^>]*>(.*?)<\/script>/gs)]);
  const inlineScripts = new Set(scripts.flatMap(([, code]) => (code ? [code] : [])));
  return [...inlineScripts].map(formatCspHash);
}

function formatCspHash(code: string): string {
  return `'sha256-${hash('sha256', code, 'base64')}'`;
}
