// The student page, served at /CODE. It is the only page on the Pages Router, whose runtime is a much smaller download.
import Head from 'next/head';
import type { ReactNode } from 'react';
import { StudentPage } from '#app/_features/student/student-page.tsx';
import { SITE_METADATA } from '#app/_features/home/site-metadata.ts';

export default function Page(): ReactNode {
  return (
    <>
      <Head>
        <title>{SITE_METADATA.name}</title>
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta name="description" content={SITE_METADATA.description} />
        <meta name="format-detection" content="telephone=no" />
        <link rel="icon" href="/icon.svg" />
      </Head>
      <StudentPage />
    </>
  );
}
