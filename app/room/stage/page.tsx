// Served at `/CODE/stage`.
import type { Metadata } from 'next';

export { StagePage as default } from '#app/_features/stage/stage-page.tsx';
export const metadata: Metadata = { title: 'Stage' };
