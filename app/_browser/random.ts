/** Returns an integer in [0, `limit`), for names and samples. Not cryptographically secure. */
export function generateRandomInt(limit: number): number {
  return Math.floor(Math.random() * limit);
}
