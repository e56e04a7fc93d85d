// Lists the addresses at which students' devices may be able to reach this machine.
import { isIPv6, type AddressInfo } from 'node:net';
import type { NetworkInterfaceInfo } from 'node:os';
import ipaddr from 'ipaddr.js';
import { type Address, sortAddresses } from '#lib/room/core/join-address.ts';

export type NetworkInterfaces = Record<string, NetworkInterfaceInfo[] | undefined>;

const VPN_INTERFACE_PATTERN =
  /^(u?tun|tap|wg|ppp|ipsec|zt|cscotun|gpd)|vpn|tailscale|wireguard|zerotier|anyconnect|nordlynx/i;
const VIRTUAL_INTERFACE_PATTERN =
  /^(docker|br-|veth|virbr|vmnet|vbox|lxc|lxd|cni|podman|bridge)|vmware|virtualbox|hyper-v|wsl/i;

/** Whether the URL host name `hostname` resolves to the device that uses it. */
export function isLoopback(hostname: string): boolean {
  const unbracketedHost = hostname.replace(/^\[|\]$/g, '');
  if (ipaddr.isValid(unbracketedHost))
    return isWildcardAddress(unbracketedHost) || ipaddr.process(unbracketedHost).range() === 'loopback';
  return unbracketedHost === 'localhost' || unbracketedHost.endsWith('.localhost');
}

export function isWildcardAddress(address: string): boolean {
  return address === '::' || address === '0.0.0.0';
}

export function formatOrigin(host: string, port: number): string {
  return new URL(`http://${isIPv6(host) ? `[${host}]` : host}:${port}`).origin;
}

/** Returns the addresses, best first. The list is never empty: without a network it contains the loopback address. */
export function listAddresses(
  interfaces: NetworkInterfaces,
  { address: boundAddress, port }: Omit<AddressInfo, 'family'>,
): Address[] {
  if (!isWildcardAddress(boundAddress)) {
    return [{ url: formatOrigin(boundAddress, port), kind: isLoopback(boundAddress) ? 'loopback' : 'network' }];
  }

  const addresses = Object.entries(interfaces).flatMap(([name, interfaceInfos = []]) =>
    interfaceInfos
      // An IPv6 address is too long to type from a projector, and 169.254.x.x means that the network assigned no
      // address.
      .filter(({ family, internal, address }) => family === 'IPv4' && !internal && !address.startsWith('169.254.'))
      .map(({ address }): Address => ({ url: formatOrigin(address, port), kind: classifyInterface(name) })),
  );
  const hasNetworkAddress = addresses.some(({ kind }) => kind === 'network');
  return sortAddresses(
    hasNetworkAddress ? addresses : [...addresses, { url: formatOrigin('localhost', port), kind: 'loopback' }],
  );
}

function classifyInterface(interfaceName: string): Address['kind'] {
  if (VPN_INTERFACE_PATTERN.test(interfaceName)) return 'vpn';
  return VIRTUAL_INTERFACE_PATTERN.test(interfaceName) ? 'virtual' : 'network';
}
