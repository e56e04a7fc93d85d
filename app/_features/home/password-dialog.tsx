import type { ReactNode } from 'react';
import type { Login } from '#lib/client/identity.ts';
import { Button } from '#app/_ui/button.tsx';
import { Dialog } from '#app/_ui/dialog.tsx';
import { Checkbox, Form, FormError, TextField, getFormText } from '#app/_ui/form-fields.tsx';

interface PasswordDialogProps {
  error: string | null;
  isBusy: boolean;
  onSubmit: (login: Login) => void;
  onClose: () => void;
}

export function PasswordDialog({ error, isBusy, onSubmit, onClose }: PasswordDialogProps): ReactNode {
  function handleSubmit(form: HTMLFormElement): void {
    onSubmit({ password: getFormText(form, 'password'), shouldRemember: getFormText(form, 'remember') === 'on' });
  }

  return (
    <Dialog title="Starting a room requires a password" onClose={onClose}>
      <Form method="post" onSubmit={handleSubmit} className="flex flex-col gap-3 text-left text-base">
        <div className="flex items-end gap-2">
          <TextField
            label="Instructor password"
            name="password"
            type="password"
            autoComplete="current-password"
            required
            className="text-lg"
          />
          <Button type="submit" variant="primary" size="large" disabled={isBusy}>
            Start
          </Button>
        </div>
        <Checkbox label="Remember it in this browser" name="remember" />
        <FormError message={error} />
        <p className="text-sm text-muted">
          Ask the operator of this server. If that is you, run <InlineCode>npm start -- password</InlineCode> or{' '}
          <InlineCode>perceptron-live password</InlineCode> there. Students never need it.
        </p>
      </Form>
    </Dialog>
  );
}

function InlineCode({ children }: { children: string }): ReactNode {
  return <code className="font-semibold whitespace-nowrap text-foreground">{children}</code>;
}
