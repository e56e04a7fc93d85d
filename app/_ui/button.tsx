import clsx from 'clsx';
import type { ComponentProps, ReactNode } from 'react';

const VARIANT_CLASSES = {
  default: 'border-subtle bg-card hover:not-disabled:bg-accent-soft',
  primary: 'border-accent bg-accent text-on-accent hover:not-disabled:brightness-110',
  ghost: 'border-transparent text-muted hover:not-disabled:bg-accent-soft hover:not-disabled:text-foreground',
};

const SIZE_CLASSES = {
  /** Sized in ems, so it scales with the inherited font size. */
  normal: 'min-h-[2.6em] rounded-[0.55em] px-[0.85em]',
  large: 'min-h-12 rounded-xl px-6 text-lg',
};

interface ButtonStyleProps {
  variant?: keyof typeof VARIANT_CLASSES;
  size?: keyof typeof SIZE_CLASSES;
}

function buildButtonClassName(
  { variant = 'default', size = 'normal' }: ButtonStyleProps,
  extraClassName?: string,
): string {
  return clsx(
    'inline-flex cursor-pointer touch-manipulation items-center justify-center gap-[0.4em] border font-semibold whitespace-nowrap',
    'select-none active:not-disabled:translate-y-px disabled:cursor-default disabled:opacity-40',
    VARIANT_CLASSES[variant],
    SIZE_CLASSES[size],
    extraClassName,
  );
}

export function Button({ variant, size, className, ...props }: ButtonStyleProps & ComponentProps<'button'>): ReactNode {
  return <button type="button" className={buildButtonClassName({ variant, size }, className)} {...props} />;
}

/** A button that looks like a link, for use within a line of text. */
export function InlineButton({ className, ...props }: ComponentProps<'button'>): ReactNode {
  return (
    <button
      type="button"
      className={clsx(
        '-my-1 cursor-pointer py-1 whitespace-nowrap underline decoration-subtle underline-offset-2',
        className,
      )}
      {...props}
    />
  );
}

export function ButtonLink({
  variant,
  size,
  className,
  children,
  ...props
}: ButtonStyleProps & ComponentProps<'a'>): ReactNode {
  return (
    <a className={buildButtonClassName({ variant, size }, className)} {...props}>
      {children}
    </a>
  );
}
