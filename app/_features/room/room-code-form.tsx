'use client';

import { type ReactNode, useState } from 'react';
import { parseCode } from '#lib/room/core/room-code.ts';
import { useHydrated } from '#app/_browser/use-hydrated.ts';
import { Button } from '#app/_ui/button.tsx';
import { CodeField, Form, FormError, getFormText } from '#app/_ui/form-fields.tsx';

export function RoomCodeForm(): ReactNode {
  const isHydrated = useHydrated();
  const [error, setError] = useState<string | null>(null);

  function handleSubmit(form: HTMLFormElement): void {
    const code = parseCode(getFormText(form, 'code'));
    if (code) location.assign(`/${code}`);
    else setError('A code is 6 letters and digits, and never has 0, O, 1, I or L.');
  }

  return (
    <Form onSubmit={handleSubmit} className="flex flex-col gap-3 text-left">
      <div className="flex items-end gap-2">
        <CodeField label="Room code" name="code" enterKeyHint="go" />
        <Button type="submit" variant="primary" size="large" disabled={!isHydrated}>
          Join
        </Button>
      </div>
      <FormError message={error} />
    </Form>
  );
}
