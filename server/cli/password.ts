import { createInterface } from 'node:readline';
import { hashCustomPassword, generatePassword, getOrCreatePassword, savePassword } from '../auth/password.ts';
import type { StorageFlags } from './flags.ts';
import { runWithDatabase } from './storage.ts';
import { exitWithError, printNotice, printOutput } from './terminal.ts';

const MIN_PASSWORD_LENGTH = 12;
const MAX_PASSWORD_LENGTH = 200;

export function runPasswordCommand(flags: StorageFlags & { new?: true; set?: true }): Promise<void> {
  return runWithDatabase(flags, async (database) => {
    if (flags.set) {
      await savePassword(database, await hashCustomPassword(await promptForPassword()));
      printNotice('The password is set. Browsers that remembered the old one will ask again.');
      printNotice(
        'Unlike a password from --new, it is rejected for a minute from an address with too many failed attempts.',
      );
      return;
    }
    if (flags.new) await savePassword(database, generatePassword());
    const { plaintext } = await getOrCreatePassword(database);
    if (!plaintext)
      exitWithError('The password was chosen with --set, so only its hash is stored. Replace it with --set or --new.');
    await printOutput([`${plaintext}\n`]);
  });
}

/**
 * Reads the password from standard input, because an argument would remain in the shell history. Terminal input is not
 * echoed.
 */
async function promptForPassword(): Promise<string> {
  const lineReader = createInterface({ input: process.stdin, terminal: process.stdin.isTTY });
  lineReader.on('SIGINT', () => exitWithError('The password is unchanged.'));
  if (process.stdin.isTTY) printNotice('Type the new password, which will not be shown:');

  let input = '';
  for await (input of lineReader) break;
  lineReader.close();
  const { length } = input.trim();
  if (length < MIN_PASSWORD_LENGTH || length > MAX_PASSWORD_LENGTH)
    exitWithError(`A password must have ${MIN_PASSWORD_LENGTH} to ${MAX_PASSWORD_LENGTH} characters. It is unchanged.`);
  return input;
}
