import { childEnvironment } from '../../lib/environment.js';
import { packagePath } from '../../lib/package.js';

/** Starts `proofgate hook --catch-up`, which outlives this hook and which no host waits for. */
export async function inBackground(data: string): Promise<void> {
  const { spawn } = await import('node:child_process');
  const args = [packagePath('dist', 'proofgate.cjs'), 'hook', '--catch-up', '--data', data];
  spawn(process.execPath, args, {
    cwd: data,
    env: childEnvironment(),
    detached: true,
    windowsHide: true,
    stdio: 'ignore',
  })
    .on('error', () => {})
    .unref();
}
