/** Resource limits of one server. docs/reference/limits.md lists each one. */
export const LIMITS = {
  rooms: 100_000,
  /** The length of one room's stored event log, in characters. */
  logSize: 200_000_000,
  subscribersPerRoom: 12_000,
  tabsPerDevice: 20,

  /** Per connection. A host's message may be as long as `MAX_MESSAGE_BYTES`. */
  messageSize: 4000,
  messagesPer5s: 100,
  hostMessagesPer5s: 1000,
  /** Characters buffered for a client that is not reading them. */
  backlog: 16_000_000,

  /** Per client address, which a whole campus may share. */
  wrongCodesPer10Min: 10_000,
  pairingsPer10Min: 5000,
  wrongPasswordsPerMin: 20,
  newRoomsPerMin: 600,
};

export type Limits = typeof LIMITS;
