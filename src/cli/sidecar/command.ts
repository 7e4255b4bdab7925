import { type Command, InvalidArgumentError } from 'commander';

interface SidecarFlags {
  root: string;
  host: string;
  port: number;
}

const SECRET_VARIABLE = 'PROOFGATE_SIDECAR_SECRET';

export function addSidecarCommand(program: Command): void {
  program
    .command('sidecar')
    .description('serve read-only evidence from this machine to a service on another')
    .requiredOption('--root <dir>', "the folder that sessions' read roots must lie in")
    .option('--host <host>', 'the address to listen on', '127.0.0.1')
    .option('--port <port>', 'the port to listen on; 0 takes a free one', portOf, 7434)
    .addHelpText(
      'after',
      `\n${SECRET_VARIABLE} holds the secret that registering the sidecar gave.\n\nExample:\n  proofgate sidecar --root /srv/projects`,
    )
    .action(runSidecar);
}

function portOf(text: string): number {
  if (!/^\d{1,5}$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError('Give a number up to 65535.');
  return Number(text);
}

async function runSidecar(flags: SidecarFlags): Promise<void> {
  const { isSecret } = await import('../../lib/signature.js');
  const secret = process.env[SECRET_VARIABLE]?.trim() ?? '';
  if (!isSecret(secret)) {
    throw new Error(
      `Set ${SECRET_VARIABLE} to the secret that PUT /v1/sidecars/{name} gave, which starts with whsec_.`,
    );
  }
  const [{ startSidecar }, { pino }, { default: closeWithGrace }] = await Promise.all([
    import('../../workspace/sidecar/server.js'),
    import('pino'),
    import('close-with-grace'),
  ]);
  const sidecar = await startSidecar({ ...flags, secret, log: pino() });
  closeWithGrace(() => sidecar.close());
}
