// The dialogs that connect the instructor's phone: as a remote, or as a test of the join address.
import { type ReactNode, useEffect, useState } from 'react';
import { formatCount } from '#lib/notation/notation.ts';
import { Button } from '#app/_ui/button.tsx';
import { Dialog } from '#app/_ui/dialog.tsx';
import { QrCode } from '#app/_ui/qr-code.tsx';
import { AddressPicker } from '../host/room-settings.tsx';
import type { HostProps } from '../host/host-props.ts';
import { PairingForm } from '../host/pairing-form.tsx';
import type { JoinInfo } from '../projector/join-info.ts';

const CONNECTIVITY_TIMEOUT_MS = 20_000;

type PhoneDialogProps = HostProps & { joinInfo: JoinInfo; onClose: () => void };

function QrCodeInstructions({ url, children }: { url: string; children: ReactNode }): ReactNode {
  return (
    <div className="flex flex-wrap items-center gap-6">
      <QrCode url={url} className="size-52" />
      <div className="flex min-w-56 flex-1 flex-col gap-3 [&_b]:font-semibold [&_b]:wrap-anywhere">{children}</div>
    </div>
  );
}

export function PairingDialog({ host, joinInfo, onClose }: PhoneDialogProps): ReactNode {
  return (
    <Dialog title="Use your phone as the remote" onClose={onClose}>
      <QrCodeInstructions url={`${joinInfo.joinUrl}/console`}>
        <p>
          Open <b>{joinInfo.shortUrl}/console</b> on your phone, and type the code that it shows. It is safe to project,
          because it pairs only the phone that shows it.
        </p>
        <PairingForm host={host} onPaired={onClose} />
      </QrCodeInstructions>
    </Dialog>
  );
}

export function ConnectivityTestDialog({ joinInfo, onClose, ...props }: PhoneDialogProps): ReactNode {
  const { joinUrl, shortUrl, addressWarning } = joinInfo;
  return (
    <Dialog title="Can phones reach this room?" onClose={onClose}>
      <QrCodeInstructions url={joinUrl}>
        <p>
          Put your phone on the students’ Wi-Fi. Scan this, or open <b>{shortUrl}</b>. There is no need to join.
        </p>
        <AddressPicker {...props} />
      </QrCodeInstructions>
      <div role="status">
        <ConnectivityStatus
          key={joinUrl}
          connectionCount={props.slices.tally.connectedCount}
          addressWarning={addressWarning}
        />
      </div>
    </Dialog>
  );
}

/** Any student connection from another device, current or past, proves that students' devices can reach the server. */
function ConnectivityStatus({
  connectionCount,
  addressWarning,
}: {
  connectionCount: number;
  addressWarning?: string;
}): ReactNode {
  const [peakConnectionCount, setPeakConnectionCount] = useState(connectionCount);
  const [hasFailed, setFailed] = useState(false);
  if (connectionCount > peakConnectionCount) setPeakConnectionCount(connectionCount);

  useEffect(() => {
    const timer = setTimeout(setFailed, CONNECTIVITY_TIMEOUT_MS, true);
    return () => clearTimeout(timer);
  }, []);

  if (peakConnectionCount > 0) {
    return (
      <>
        <p className="rounded-xl bg-accent p-4 text-xl font-semibold text-on-accent">
          It works: {formatCount(peakConnectionCount, 'device')} reached the room.
        </p>
        {addressWarning && <p className="mt-2">{addressWarning}</p>}
      </>
    );
  }
  if (!hasFailed && !addressWarning) {
    return (
      <p className="flex items-center justify-between gap-3 rounded-xl bg-page p-3 pl-4 text-muted">
        Waiting for your phone…
        <Button className="text-sm text-foreground" onClick={() => setFailed(true)}>
          It does not load
        </Button>
      </p>
    );
  }
  return (
    <div className="flex flex-col gap-2 rounded-xl bg-page p-4">
      <p>
        <b className="font-semibold">No phone has connected.</b>{' '}
        {addressWarning ??
          'Campus Wi-Fi often keeps phones from reaching a laptop, and a firewall on this computer can too.'}
      </p>
      <ol className="ml-6 list-decimal">
        <li>Pick another address above, if there is one.</li>
        <li>For a small class, put this computer and the phones on one hotspot.</li>
        <li>
          Use a server or a tunnel, and start Perceptron Live with{' '}
          <code className="font-sans font-semibold whitespace-nowrap">--public-url</code> and its address.
        </li>
      </ol>
    </div>
  );
}
