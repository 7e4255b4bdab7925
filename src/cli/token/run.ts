import { resolve } from 'node:path';
import { Value } from 'typebox/value';
import { newSignInLink } from '../../access/sign-in.js';
import { issueToken } from '../../access/tokens.js';
import { loadConfig } from '../../config/load.js';
import { describeFaults, schemaFaults } from '../../contract/faults.js';
import { NewToken, type Role } from '../../contract/tokens.js';
import { runningService } from '../../hosts/core/local-service.js';
import { openData } from '../../operations/data.js';
import { localServiceUrl } from '../remote.js';

export interface TokenFlags {
  data?: string;
  config?: string;
  role?: Role;
  name?: string;
  profile?: string[];
  root?: string[];
  expires?: string;
  link?: boolean;
}

/** It writes to the database itself, so it works whether or not the service runs, and when every token is lost. */
export async function printToken({
  data,
  config: file,
  link,
  role = link ? 'operator' : 'admin',
  name = link ? 'dashboard' : role,
  profile,
  root,
  expires,
}: TokenFlags): Promise<void> {
  const config = loadConfig({ data, config: file });
  const request = { role, name, profiles: profile, roots: root?.map((folder) => resolve(folder)), expiresAt: expires };
  const faults = schemaFaults(Value.Errors(NewToken, request));
  if (faults.length > 0) throw new Error(`${describeFaults('the token', faults)}.`);
  if (link && config.publicUrl === undefined && !(await runningService(config.data))) {
    // Another program could hold its port by now, and its page would get the link's code.
    throw new Error(`No service runs from ${config.data}. Start it with \`proofgate serve\`, and ask again.`);
  }
  const store = await openData(config);
  try {
    if (link) console.log(await newSignInLink(store, config.publicUrl ?? localServiceUrl(config), request));
    else console.log((await store.write((tx) => issueToken(tx, 'proofgate token', request))).token);
  } finally {
    await store.close();
  }
}
