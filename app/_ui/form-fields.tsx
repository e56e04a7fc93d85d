import clsx from 'clsx';
import { type ComponentProps, type ReactNode, useId } from 'react';

const CONTROL_CLASS_NAME =
  'min-h-[2.6em] min-w-0 rounded-[0.55em] border border-subtle bg-card px-[0.6em] text-foreground disabled:opacity-40';

type FormProps = Omit<ComponentProps<'form'>, 'onSubmit'> & { onSubmit: (form: HTMLFormElement) => void };

/** A form that calls `onSubmit` instead of navigating. */
export function Form({ onSubmit, ...props }: FormProps): ReactNode {
  return (
    <form
      {...props}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit(event.currentTarget);
      }}
    />
  );
}

/** A label above a control. `children` receives the `id` that the label refers to. */
export function LabeledControl({ label, children }: { label: string; children: (id: string) => ReactNode }): ReactNode {
  const id = useId();
  return (
    <div className="flex min-w-0 flex-1 flex-col gap-1">
      <label htmlFor={id} className="text-sm font-medium text-muted">
        {label}
      </label>
      {children(id)}
    </div>
  );
}

export function Input({ className, ...props }: ComponentProps<'input'>): ReactNode {
  return (
    <input autoComplete="off" spellCheck={false} className={clsx(CONTROL_CLASS_NAME, 'w-full', className)} {...props} />
  );
}

export function TextField({ label, ...props }: { label: string } & ComponentProps<'input'>): ReactNode {
  return <LabeledControl label={label}>{(id) => <Input id={id} {...props} />}</LabeledControl>;
}

/** A text field for a room code or a pairing code. */
export function CodeField(props: ComponentProps<typeof TextField>): ReactNode {
  return (
    <TextField
      autoCapitalize="characters"
      autoCorrect="off"
      className="text-lg font-semibold tracking-widest uppercase"
      {...props}
    />
  );
}

/** Each browser engine gives the native arrow a different size in pixels. This one scales with the font size. */
const SELECT_CLASS_NAME = clsx(
  'appearance-none pr-[1.4em] font-medium forced-colors:appearance-auto',
  'bg-[conic-gradient(from_-45deg_at_bottom,currentColor_90deg,transparent_0)] bg-size-[0.6em_0.3em] bg-position-[right_0.5em_center] bg-no-repeat',
);

export function Select({ className, ...props }: ComponentProps<'select'>): ReactNode {
  return <select className={clsx(CONTROL_CLASS_NAME, SELECT_CLASS_NAME, className)} {...props} />;
}

export function TextArea(props: ComponentProps<'textarea'>): ReactNode {
  return <textarea className={clsx(CONTROL_CLASS_NAME, 'py-1')} {...props} />;
}

/** The native track and thumb have a fixed size in pixels. These scale with the font size, from a touch target's 24 px. */
const SLIDER_CLASS_NAME = clsx(
  'h-[max(1.6em,24px)] min-w-0 flex-1 cursor-pointer appearance-none bg-[linear-gradient(var(--subtle),var(--subtle))] bg-size-[100%_0.15em] bg-center bg-no-repeat text-[1em]',
  '[&::-webkit-slider-thumb]:size-[max(1.1em,24px)] [&::-webkit-slider-thumb]:appearance-none [&::-webkit-slider-thumb]:rounded-full [&::-webkit-slider-thumb]:border-none [&::-webkit-slider-thumb]:bg-accent [&::-webkit-slider-thumb]:shadow-none',
  '[&::-moz-range-thumb]:size-[max(1.1em,24px)] [&::-moz-range-thumb]:rounded-full [&::-moz-range-thumb]:border-none [&::-moz-range-thumb]:bg-accent',
  'disabled:cursor-default forced-colors:appearance-auto',
);

export function Slider({ className, ...props }: ComponentProps<'input'>): ReactNode {
  return <input type="range" className={clsx(SLIDER_CLASS_NAME, className)} {...props} />;
}

type CheckboxProps = ComponentProps<'input'> & { label: string; onCheckedChange?: (isChecked: boolean) => void };

export function Checkbox({ label, onCheckedChange, ...props }: CheckboxProps): ReactNode {
  return (
    <label className="flex min-h-8 items-center gap-2 font-medium">
      <input
        type="checkbox"
        className="size-5 shrink-0 accent-accent"
        onChange={({ target }) => onCheckedChange?.(target.checked)}
        {...props}
      />
      {label}
    </label>
  );
}

export function FormError({ message }: { message: string | null }): ReactNode {
  if (!message) return null;
  return (
    <p role="alert" className="rounded-lg bg-foreground px-3 py-2 text-left font-medium text-card">
      {message}
    </p>
  );
}

/** Returns the value of the field `name` in `form`, or '' if it is absent or is a file. */
export function getFormText(form: HTMLFormElement, name: string): string {
  const value = new FormData(form).get(name);
  return typeof value === 'string' ? value : '';
}
