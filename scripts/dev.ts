// Runs the real server with the Next.js development server instead of the exported pages.
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { Hono } from 'hono';
import next from 'next';
import { createRootCommand } from '#server/cli/flags.ts';
import { runServeCommand } from '#server/cli/serve.ts';
import type { AppEnv } from '#server/http/http-server.ts';
import { rewriteRoomPath } from '#server/http/room-path.ts';
import { bundleInlineScript } from './inline-script.ts';
import { buildFontSubsets } from './fonts.ts';

process.env.NEXT_TELEMETRY_DISABLED = '1';
const rootCommand = createRootCommand().setOptionValueWithSource('data', '.dev-data', 'default').parse();

await buildFontSubsets();
await bundleInlineScript();
const nextApp = next({ dev: true });
await nextApp.prepare();
const handleRequest = nextApp.getRequestHandler();
const pages = new Hono<AppEnv>();
pages.all('*', async ({ req, env: { incoming, outgoing } }) => {
  // Hono builds its own response to HEAD, which would follow one that Next.js had already sent.
  if (req.method === 'HEAD') return new Response();
  incoming.url = rewriteRoomPath(req.path) ?? incoming.url;
  await handleRequest(incoming, outgoing);
  return RESPONSE_ALREADY_SENT;
});
await runServeCommand(rootCommand.opts(), { pages });
