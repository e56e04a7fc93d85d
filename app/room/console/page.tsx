// Served at `/CODE/console`.
import type { Metadata } from 'next';

export { ConsolePage as default } from '#app/_features/console/console-page.tsx';
export const metadata: Metadata = { title: 'Console' };
