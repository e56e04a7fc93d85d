/**
 * Timeout for awaited conditions. It is below the 25 s after which the heartbeat would detect a dead socket and mask a
 * missing probe.
 */
export const WAIT_TIMEOUT_MS = 20_000;
