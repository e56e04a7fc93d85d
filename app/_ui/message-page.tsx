import type { ReactNode } from 'react';
import { Brand } from './brand.tsx';

interface MessagePageProps {
  title: ReactNode;
  text?: ReactNode;
  children?: ReactNode;
}

/** A full-page message. `children` holds any actions. */
export function MessagePage({ title, text, children }: MessagePageProps): ReactNode {
  return (
    <main className="mx-auto flex min-h-dvh max-w-md flex-col justify-center gap-4 p-6 text-center projector:in-data-projected:max-w-3xl">
      <a href="/" className="mb-4 self-center text-lg projector:in-data-projected:text-body">
        <Brand />
      </a>
      <h1 className="text-3xl font-bold tracking-tight text-balance projector:in-data-projected:text-6xl">{title}</h1>
      {text && <p className="text-lg text-balance text-muted projector:in-data-projected:text-lead">{text}</p>}
      {children}
    </main>
  );
}
