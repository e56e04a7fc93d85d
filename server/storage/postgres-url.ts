/**
 * Returns `url` with the parameters that make pg interpret `sslmode` as libpq does. By default pg verifies the
 * certificate and the host name in every mode. Its compatibility flag is set only where it matches libpq, and never for
 * `verify-full`.
 */
export function applyLibpqSslModes(url: string): string {
  const parameters = new URL(url).searchParams;
  const getParameter = (name: string): string | undefined => parameters.getAll(name).at(-1);
  const [sslMode, rootCertificate] = [getParameter('sslmode'), getParameter('sslrootcert')];

  // The last occurrence of a parameter wins. Appending leaves the escapes in the password as they were given.
  if (rootCertificate === 'system') return `${url}&sslrootcert=&sslmode=verify-full`;
  if (parameters.has('uselibpqcompat')) return url;
  const libpqCompatibleModes = rootCertificate ? ['require', 'verify-ca'] : ['require', 'prefer'];
  return libpqCompatibleModes.includes(sslMode ?? '') ? `${url}&uselibpqcompat=true` : url;
}
