import type { ReactNode } from 'react';

export function Brand(): ReactNode {
  return (
    <span className="inline-flex items-center gap-[0.4em] font-bold tracking-tight whitespace-nowrap">
      <img src="/icon.svg" alt="" className="size-[1.25em]" />
      Perceptron Live
    </span>
  );
}
