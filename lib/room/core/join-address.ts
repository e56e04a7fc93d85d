/** Address kinds, from the most to the least likely to be reachable from a student's device. */
const ADDRESS_KINDS = ['public', 'network', 'virtual', 'vpn', 'loopback'] as const;

/** An origin at which students may be able to reach the server. */
export interface Address {
  url: string;
  kind: (typeof ADDRESS_KINDS)[number];
}

export function sortAddresses(addresses: readonly Address[]): Address[] {
  return addresses.toSorted((left, right) => ADDRESS_KINDS.indexOf(left.kind) - ADDRESS_KINDS.indexOf(right.kind));
}

/**
 * Returns the address that matches `preferredUrl` if the machine still has it, and otherwise the first of `addresses`.
 */
export function selectJoinAddress(addresses: readonly Address[], preferredUrl: string | null): Address | undefined {
  return addresses.find(({ url }) => url === preferredUrl) ?? addresses[0];
}
