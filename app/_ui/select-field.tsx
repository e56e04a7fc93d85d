import type { ComponentProps, ReactNode } from 'react';
import { LabeledControl, Select } from './form-fields.tsx';

export type SelectOption<T> = [value: T, text: string];
type OptionValue = string | number | null;

interface OptionSelectProps<T> extends Omit<ComponentProps<'select'>, 'value' | 'onChange'> {
  value: T | undefined;
  options: SelectOption<T>[];
  onChange: (value: T) => void;
}

/** A select whose values keep their type. While `value` is undefined, it prompts for a choice. */
export function OptionSelect<T extends OptionValue>({
  value,
  options,
  onChange,
  ...props
}: OptionSelectProps<T>): ReactNode {
  return (
    <Select
      {...props}
      value={value ?? ''}
      onChange={({ target }) => {
        const option = options.find(([optionValue]) => String(optionValue ?? '') === target.value);
        if (option) onChange(option[0]);
      }}
    >
      {value === undefined && (
        <option value="" disabled>
          Choose…
        </option>
      )}
      {options.map(([optionValue, text]) => (
        <option key={optionValue} value={optionValue ?? ''}>
          {text}
        </option>
      ))}
    </Select>
  );
}

/** A labelled `OptionSelect`, which is highlighted while `value` is undefined. */
export function SelectField<T extends OptionValue>({
  label,
  ...props
}: OptionSelectProps<T> & { label: string }): ReactNode {
  const className = props.value === undefined ? 'truncate border-2 border-secondary!' : 'truncate';
  return (
    <LabeledControl label={label}>{(id) => <OptionSelect id={id} className={className} {...props} />}</LabeledControl>
  );
}
