import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';

/** Sends `signal` to `child` if this process exits first. Resolves when `child` has exited and its output is closed. */
export async function watchChildProcess(child: ChildProcess, signal: NodeJS.Signals) {
  const killChild = () => child.kill(signal);
  process.once('exit', killChild);
  await once(child, 'close');
  process.off('exit', killChild);
}
