import { type ReactNode, useState } from 'react';
import type { HostDevice } from '#lib/room/core/state.ts';
import { formatDateTime } from '#app/_browser/date-time-format.ts';
import { Button } from '#app/_ui/button.tsx';
import { Card } from '#app/_ui/card.tsx';
import { ListRow } from '#app/_ui/list-row.tsx';
import { PairingForm } from '../host/pairing-form.tsx';
import type { GradesProps } from '../roster/use-grades.ts';

const ACCESS_METHOD_LABELS: Record<HostDevice['authorizedVia'], string> = {
  started: 'Started the room',
  paired: 'Paired',
  recovered: 'Added by the operator',
};

/** Lists the devices that have host access to the room. */
export function HostDevicesCard({ host, slices, deviceNumber }: GradesProps): ReactNode {
  const [deviceToRevoke, setDeviceToRevoke] = useState<number | null>(null);
  return (
    <Card title="Devices that control this room">
      <ul aria-label="Devices">
        {slices.devices.map(({ number, authorizedVia, timestamp }) => (
          <ListRow
            key={number}
            title={<b className="text-base font-medium">{ACCESS_METHOD_LABELS[authorizedVia]}</b>}
            detail={`Device ${number}, ${formatDateTime(timestamp)}`}
          >
            {number === deviceNumber ? (
              <span className="text-muted">This device</span>
            ) : (
              <Button onClick={() => setDeviceToRevoke(deviceToRevoke === number ? null : number)}>
                {deviceToRevoke === number ? 'Keep it' : 'Revoke'}
              </Button>
            )}
            {deviceToRevoke === number && (
              <Button variant="primary" onClick={() => host.dispatch({ type: 'revoke', device: number })}>
                {authorizedVia === 'started' ? 'Revoke it and its stage' : 'Revoke it now'}
              </Button>
            )}
          </ListRow>
        ))}
      </ul>
      <PairingForm host={host} />
    </Card>
  );
}
