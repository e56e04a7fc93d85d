import type { NetworkInterfaces } from '#server/network-addresses.ts';

/**
 * Builds an `os.networkInterfaces()` result from `addresses`, keyed by interface name. Tests display these addresses
 * and never connect to them.
 */
export function createNetworkInterfaces(addresses: Record<string, string>): NetworkInterfaces {
  const entries = Object.entries(addresses).map(([name, address]) => {
    const info = {
      address,
      family: 'IPv4',
      internal: name === 'lo',
      netmask: '',
      mac: '',
      cidr: null,
    } as const;
    return [name, [info]] as [string, (typeof info)[]];
  });
  return Object.fromEntries(entries);
}
