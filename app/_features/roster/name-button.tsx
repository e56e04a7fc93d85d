import type { ComponentProps, ReactNode } from 'react';

/** An inline button with a student's name, which opens the student dialog. */
export function NameButton(props: ComponentProps<'button'>): ReactNode {
  return (
    <button
      type="button"
      className="min-h-6 min-w-6 cursor-pointer text-left underline decoration-subtle underline-offset-2 hover:text-accent"
      {...props}
    />
  );
}
