import { join } from 'node:path';
import closeWithGrace from 'close-with-grace';
import { newSignInLink } from '../../access/sign-in.js';
import { type Config, type Flags, loadConfig } from '../../config/load.js';
import { DATA_FILES } from '../../contract/data-folder.js';
import { type Server, startServer } from '../../server.js';
import { compileOnceBusy, keepYoungCollectionsShort, keepYoungGenerationsSteady, limitGarbage } from './v8.js';

const SHUTDOWN_MS = 15_000;

export async function serve(flags: Flags): Promise<void> {
  keepYoungCollectionsShort();
  limitGarbage();
  keepYoungGenerationsSteady();
  compileOnceBusy();
  const config = loadConfig(flags);
  const server = await startServer(config).catch((error: NodeJS.ErrnoException) => {
    if (error.message.includes('bindings file')) {
      throw new Error('SQLite was not built when Proofgate was installed. Run `npm rebuild better-sqlite3` there.');
    }
    if (error.code !== 'EADDRINUSE') throw error;
    throw new Error(
      `Port ${config.port} on ${config.host} is taken. Stop what listens there, or choose another with --port.`,
    );
  });
  const { log } = server.service;
  closeWithGrace({ delay: SHUTDOWN_MS, logger: false }, async ({ err, signal }) => {
    if (err) log.error({ err }, 'Stopping after an unexpected error');
    else log.info({ signal }, 'Stopping');
    await server.close();
  });
  const adminTokenFile = server.madeAdminToken && join(config.data, DATA_FILES.adminToken);
  log.info(
    { url: server.url, data: config.data, roots: config.roots, adminTokenFile },
    `Proofgate is listening on ${server.url}`,
  );
  // Anything but a terminal may be kept as a log, and a log holds no credential.
  if (process.stderr.isTTY) console.error(await welcome(config, server));
}

async function welcome(config: Config, { url, service, madeAdminToken }: Server): Promise<string> {
  const lines = [
    `Dashboard (the link works once, for 10 minutes): ${await newSignInLink(service.store, config.publicUrl ?? url)}`,
    `API reference: ${url}/docs`,
    ...(madeAdminToken ? [`Admin token (also in ${join(config.data, DATA_FILES.adminToken)}): ${madeAdminToken}`] : []),
  ];
  return `\n${lines.map((line) => `  ${line}\n`).join('')}`;
}
