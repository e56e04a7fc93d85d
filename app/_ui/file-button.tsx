import { type ReactNode, useRef } from 'react';
import { Button } from './button.tsx';

interface FileButtonProps {
  accept: string;
  onFileSelect: (file: File) => void;
  children: string;
}

export function FileButton({ accept, onFileSelect, children }: FileButtonProps): ReactNode {
  const inputRef = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button onClick={() => inputRef.current?.click()}>{children}</Button>
      <input
        ref={inputRef}
        hidden
        type="file"
        accept={accept}
        aria-label={children}
        onChange={({ target }) => {
          const file = target.files?.[0];
          if (file) onFileSelect(file);
          // Reset the value, so that selecting the same file again (after a correction) fires `change`.
          target.value = '';
        }}
      />
    </>
  );
}
