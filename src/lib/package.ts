import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const require = createRequire(import.meta.url);

/** A file that ships in the package, found the same way from `src` and from the bundle. */
export function packagePath(...segments: string[]): string {
  return join(dirname(require.resolve('proofgate/package.json')), ...segments);
}

export function packageVersion(): string {
  return (require('proofgate/package.json') as { version: string }).version;
}
