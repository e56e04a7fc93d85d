import clsx from 'clsx';
import type { ReactNode } from 'react';

interface CardProps {
  title?: ReactNode;
  className?: string;
  children: ReactNode;
}

export function Card({ title, className, children }: CardProps): ReactNode {
  return (
    <section
      className={clsx(
        'flex min-w-0 flex-col gap-3 rounded-2xl border border-divider bg-card p-[min(1rem,4.5vw)]',
        className,
      )}
    >
      {title && <h2 className="text-lg leading-tight font-semibold">{title}</h2>}
      {children}
    </section>
  );
}
