import type { PropsWithChildren, ReactNode } from 'react';

/** A list item with its `detail` under its `title`, followed by the buttons in `children`. */
export function ListRow({
  title,
  detail,
  children,
}: PropsWithChildren<{ title: ReactNode; detail?: ReactNode }>): ReactNode {
  return (
    <li className="flex flex-wrap items-center gap-x-2 border-t border-divider py-1 text-sm">
      <p className="min-w-0 flex-1 basis-32 wrap-anywhere">
        {title}
        <span className="block text-muted">{detail}</span>
      </p>
      {children}
    </li>
  );
}
