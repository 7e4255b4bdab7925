import { realpathSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { TObject, TSchema } from 'typebox';
import { Value } from 'typebox/value';
import { defaultDataFolder } from '../contract/data-folder.js';
import { schemaFaults } from '../contract/faults.js';
import { readProjectSettings, SETTINGS_FILE } from '../false-green/settings/settings.js';
import { isLoopback, urlFault } from '../lib/outbound/address.js';
import { isRecord } from '../lib/record.js';
import type { Declaration } from '../permission/registry/declared.js';
import { isOrigin } from '../permission/registry/definition-faults.js';
import { readDeclarations, SECTIONS } from './declarations.js';
import { ConfigError, type ConfigFault, type ConfigFile, readConfigFile } from './file.js';
import { Settings } from './schema.js';

export interface Config extends Settings {
  data: string;
  /** Resolved, with no link left in them. */
  roots: string[];
  file?: string;
  adminToken?: string;
  oidcClientSecret?: string;
  declarations: Declaration[];
}

export interface Flags {
  config?: string;
  host?: string;
  port?: string;
  data?: string;
  root?: string[];
}

export interface Option {
  path: string[];
  variable: string;
  schema: TSchema & { type?: string };
}

/** Every setting, with the variable that sets it: `limits.bodyBytes` is `PROOFGATE_LIMITS_BODY_BYTES`. */
export function listOptions(group: TObject = Settings, above: string[] = []): Option[] {
  return Object.entries(group.properties).flatMap(([key, schema]: [string, Option['schema']]) => {
    const path = [...above, key];
    if ('properties' in schema) return listOptions(schema as TObject, path);
    return [{ path, schema, variable: `PROOFGATE_${path.join('_').replace(/[A-Z]/g, '_$&').toUpperCase()}` }];
  });
}

const NO_FILE: ConfigFile = { values: {}, faults: [], placeOf: () => 'defaults' };

/** Flags beat variables, which beat the file. Throws a `ConfigError` that lists every fault. */
export function loadConfig(flags: Flags, env: NodeJS.ProcessEnv = process.env): Config {
  const path = flags.config ?? (env.PROOFGATE_CONFIG || undefined);
  const file = path === undefined ? NO_FILE : readConfigFile(path);
  const folder = path === undefined ? '.' : dirname(path);
  const values = structuredClone(
    Object.fromEntries(Object.entries(file.values).filter(([key]) => !SECTIONS.includes(key))),
  );
  const overridden = override(values, flags, env);
  const placeOf = (keys: string[]): string =>
    overridden.get(keys.join('.')) ?? overridden.get(keys[0] ?? '') ?? file.placeOf(keys);

  const settings = Value.Default(Settings, values);
  const { declarations, faults: declarationFaults } = readDeclarations({ file, folder, env });
  const faults: ConfigFault[] = [...file.faults, ...declarationFaults];
  const report = (keys: string[], message: string): void => {
    faults.push({ place: placeOf(keys), code: 'invalid_option', message: `${keys.join('.')} ${message}.` });
  };
  for (const fault of schemaFaults(Value.Errors(Settings, settings))) report(fault.path, fault.message);
  if (!Value.Check(Settings, settings)) throw new ConfigError(faults);

  // A path in the file is relative to the file; one in a flag or a variable, to the current folder.
  const absolute = (key: string, value: string): string => resolve(overridden.has(key) ? '.' : folder, value);
  const roots = settings.roots.length > 0 ? settings.roots.map((root) => absolute('roots', root)) : [process.cwd()];
  for (const root of roots) {
    if (!statSync(root, { throwIfNoEntry: false })?.isDirectory())
      report(['roots'], `holds ${root}, which is not a folder`);
  }
  if (settings.publicUrl !== undefined && !URL.canParse(settings.publicUrl)) report(['publicUrl'], 'is not a URL');
  if (!settings.corsOrigins.every(isOrigin))
    report(['corsOrigins'], 'must hold origins, such as https://ops.example.com');
  const project = settings.project && absolute('project', settings.project);
  if (project && !readProjectSettings(project).path) report(['project'], `has no ${SETTINGS_FILE}`);
  for (const [keys, message] of oidcFaults(settings, env)) report(keys, message);
  if (faults.length > 0) throw new ConfigError(faults);

  return {
    ...settings,
    data: settings.data === undefined ? defaultDataFolder(env) : absolute('data', settings.data),
    roots: roots.map((root) => realpathSync(root)),
    transcriptRoots: settings.transcriptRoots.map((root) => absolute('transcriptRoots', root)),
    project,
    publicUrl: settings.publicUrl?.replace(/\/$/, ''),
    file: path && resolve(path),
    adminToken: env.PROOFGATE_ADMIN_TOKEN?.trim() || undefined,
    oidcClientSecret: env[settings.oidc?.clientSecretEnv ?? '']?.trim(),
    declarations,
  };
}

function* oidcFaults(
  { oidc, host, publicUrl }: Settings,
  env: NodeJS.ProcessEnv,
): Generator<[keys: string[], message: string]> {
  if (!oidc) return;
  const badIssuer = urlFault(oidc.issuer, oidc.allowInsecure);
  if (badIssuer) yield [['oidc', 'issuer'], badIssuer];
  if (oidc.clientSecretEnv !== undefined && !env[oidc.clientSecretEnv]) {
    yield [['oidc', 'clientSecretEnv'], `names ${oidc.clientSecretEnv}, which is not set`];
  }
  if (publicUrl === undefined && !isLoopback(host))
    yield [['oidc'], 'needs publicUrl, to which the provider sends people back'];
  for (const [group, { role, profiles }] of Object.entries(oidc.groups)) {
    if (role === 'admin' && profiles) yield [['oidc', 'groups', group, 'profiles'], 'cannot bound an admin. Remove it'];
  }
}

/** Writes variables and flags over the file's values, and gives the name of what set each. */
function override(values: Record<string, unknown>, flags: Flags, env: NodeJS.ProcessEnv): Map<string, string> {
  const places = new Map<string, string>();
  const byFlag: Record<string, string | string[] | undefined> = {
    host: flags.host,
    port: flags.port,
    data: flags.data,
    roots: flags.root,
  };
  for (const { path, variable, schema } of listOptions()) {
    const key = path.join('.');
    const given = byFlag[key] ?? (env[variable] || undefined);
    if (given === undefined) continue;
    places.set(key, byFlag[key] === undefined ? variable : `--${key === 'roots' ? 'root' : key}`);
    const group = path
      .slice(0, -1)
      .reduce<unknown>((parent, name) => (isRecord(parent) ? (parent[name] ??= {}) : undefined), values);
    if (isRecord(group)) group[path.at(-1) ?? key] = typeof given === 'string' ? fromText(schema, given) : given;
  }
  return places;
}

function fromText(schema: Option['schema'], text: string): unknown {
  if (schema.type === 'array') return text.split(',').map((item) => item.trim());
  if (schema.type === 'object') return parsedOrAsItIs(text);
  if (schema.type === 'integer') return Number(text);
  return Value.Convert(schema, text);
}

/** Text that is not JSON then fails the schema, which says what is wanted. */
function parsedOrAsItIs(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
