import type { ComponentProps, ReactNode } from 'react';
import { Button } from './button.tsx';
import { Form, getFormText, TextField } from './form-fields.tsx';

interface SingleFieldFormProps extends ComponentProps<typeof TextField> {
  /** The field is reset to it whenever it changes. */
  defaultValue?: string;
  submitLabel: string;
  onSave: (text: string, form: HTMLFormElement) => void;
}

/** A text field and its submit button on one line, followed by the buttons in `children`. */
export function SingleFieldForm({ submitLabel, onSave, children, ...fieldProps }: SingleFieldFormProps): ReactNode {
  return (
    <Form
      className="flex flex-wrap items-end gap-2 *:first:basis-40"
      onSubmit={(form) => onSave(getFormText(form, 'text'), form)}
    >
      <TextField key={fieldProps.defaultValue} name="text" {...fieldProps} />
      <Button type="submit">{submitLabel}</Button>
      {children}
    </Form>
  );
}
