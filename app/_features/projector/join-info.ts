import { type Address, selectJoinAddress } from '#lib/room/core/join-address.ts';
import type { ProjectorSlices } from '#lib/room/core/slices.ts';

/** What a student needs to join a room. */
export interface JoinInfo {
  code: string;
  /** The host and port of the join address. */
  urlHost: string;
  /** What students type. `joinUrl` is the full URL in the QR code. */
  shortUrl: string;
  joinUrl: string;
  addressWarning?: string;
}

export function buildJoinInfo(code: string, { addresses, settings }: ProjectorSlices): JoinInfo {
  const { url, kind } = selectJoinAddress(addresses, settings.address) ?? { url: location.origin, kind: 'loopback' };
  const urlHost = new URL(url).host;
  return {
    code,
    urlHost,
    shortUrl: `${urlHost}/${code}`,
    joinUrl: `${url}/${code}`,
    addressWarning: ADDRESS_WARNINGS[kind],
  };
}

/** Warnings for the address types that students' devices probably cannot reach. */
const ADDRESS_WARNINGS: Partial<Record<Address['kind'], string>> = {
  loopback: 'This address works only on this computer.',
  vpn: 'This address belongs to a VPN.',
  virtual: 'This address belongs to a virtual network.',
};
