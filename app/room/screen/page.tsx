// Served at `/CODE/screen`.
import type { Metadata } from 'next';

export { ScreenPage as default } from '#app/_features/screen/screen-page.tsx';
export const metadata: Metadata = { title: 'Screen' };
