import { readFileSync } from 'node:fs';
import { type DocumentProps, Head, Html, Main, NextScript } from 'next/document';
import type { ReactNode } from 'react';
import { PLACEHOLDER_ID } from '#app/_features/student/bootstrap/page-contract.ts';
import { MessagePage } from '#app/_ui/message-page.tsx';

export default function Document({ buildManifest }: DocumentProps): ReactNode {
  const frameworkScripts = buildManifest.pages['/_app'].filter((scriptPath) => scriptPath.endsWith('.js'));
  return (
    <Html lang="en">
      <Head>
        {/* Preloads the largest download from the first bytes of the page, so that the inline script below does not delay it. */}
        {frameworkScripts.map((scriptPath) => (
          <link key={scriptPath} rel="preload" as="script" href={`/_next/${scriptPath}`} />
        ))}
        <script dangerouslySetInnerHTML={{ __html: readFileSync('.generated/bootstrap-script.js', 'utf8') }} />
      </Head>
      <body>
        <Main />
        {/* Replaces the join form between its submission and hydration. The bootstrap script sets the heading. */}
        <div id={PLACEHOLDER_ID} aria-live="polite" hidden>
          <MessagePage title="Connecting…" text="The rest of this page is loading." />
        </div>
        <NextScript />
      </body>
    </Html>
  );
}
