import { execFileSync } from 'node:child_process';
import { basename } from 'node:path';

/** Writes a self-signed certificate for `subjectAltName`, such as "DNS:localhost", to `certificatePath`. */
export function createCertificate(certificatePath: string, keyPath: string, subjectAltName: string) {
  const requestArgs = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes'.split(' ');
  const subjectArgs = ['-subj', `/CN=${basename(certificatePath)}`, '-addext', `subjectAltName=${subjectAltName}`];
  execFileSync('openssl', [...requestArgs, ...subjectArgs, '-keyout', keyPath, '-out', certificatePath], {
    stdio: 'ignore',
  });
}
