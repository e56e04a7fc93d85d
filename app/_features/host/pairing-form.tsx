import type { ReactNode } from 'react';
import type { HostClient } from '#lib/client/host-client.ts';
import { Button } from '#app/_ui/button.tsx';
import { CodeField, Form, FormError, getFormText } from '#app/_ui/form-fields.tsx';
import { useRequest } from '#app/_ui/use-request.ts';

/** Grants host access to the device that displays the entered pairing code. */
export function PairingForm({ host, onPaired }: { host: HostClient; onPaired?: () => void }): ReactNode {
  const { error, trackRequest } = useRequest();

  function handleSubmit(form: HTMLFormElement): void {
    trackRequest(host.tryDispatch({ type: 'pair', code: getFormText(form, 'code') }), () => {
      form.reset();
      onPaired?.();
    });
  }

  return (
    <Form onSubmit={handleSubmit} className="flex flex-col gap-3">
      <div className="flex flex-wrap items-end gap-2 *:first:basis-28">
        <CodeField label="Pairing code" name="code" maxLength={20} />
        <Button type="submit" variant={onPaired ? 'primary' : 'default'} size="large">
          Pair
        </Button>
      </div>
      <FormError message={error} />
    </Form>
  );
}
