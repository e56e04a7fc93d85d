import '@fontsource-variable/inter/wght.css';
import './globals.css';
import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { SITE_METADATA } from './_features/home/site-metadata.ts';

export const metadata: Metadata = {
  title: { default: SITE_METADATA.name, template: `%s · ${SITE_METADATA.name}` },
  description: SITE_METADATA.description,
  // Safari would otherwise turn a run of digits into a phone link.
  formatDetection: { telephone: false },
};

export default function Layout({ children }: { children: ReactNode }): ReactNode {
  return (
    <html lang="en">
      <body>{children}</body>
    </html>
  );
}
