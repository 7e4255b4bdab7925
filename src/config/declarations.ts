import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import Type, { type TSchema } from 'typebox';
import { Value } from 'typebox/value';
import { Duration, Name, Strict } from '../contract/common.js';
import { schemaFaults } from '../contract/faults.js';
import {
  DEFINITIONS,
  type Definitions,
  REGISTRATION_KINDS,
  type RegistrationKind,
  Seam,
} from '../contract/registrations.js';
import { isRecord } from '../lib/record.js';
import { isSecret } from '../lib/signature.js';
import type { Declaration } from '../permission/registry/declared.js';
import {
  type DefinitionFault,
  definitionFaults,
  isSigned,
  schemaFaultCode,
} from '../permission/registry/definition-faults.js';
import { profileFaults } from '../permission/registry/profile-faults.js';
import type { ConfigFault, ConfigFile } from './file.js';

const ModuleVerifier = Strict({
  seam: Seam,
  module: Type.String({ minLength: 1 }),
  timeoutMs: Type.Optional(Duration),
});

export const SECTIONS = REGISTRATION_KINDS.map((kind) => `${kind}s`);

interface Source {
  file: ConfigFile;
  folder: string;
  env: NodeJS.ProcessEnv;
}

/** The file's adapters, verifiers, profiles, sidecars, webhooks and projects. Its profiles can name only what it declares. */
export function readDeclarations(source: Source): { declarations: Declaration[]; faults: ConfigFault[] } {
  const declarations: Declaration[] = [];
  const faults: ConfigFault[] = [];
  const malformed = new Set<string>();

  function report(kind: RegistrationKind, name: string, found: DefinitionFault[]): void {
    for (const { code, path, message } of found) {
      faults.push({
        place: source.file.placeOf([`${kind}s`, name, ...path]),
        code,
        message: `${kind} ${name}: ${message}`,
      });
    }
  }

  for (const kind of REGISTRATION_KINDS) {
    const section = source.file.values[`${kind}s`] ?? {};
    if (!isRecord(section)) {
      faults.push({
        place: source.file.placeOf([`${kind}s`]),
        code: 'invalid_option',
        message: `${kind}s must map names to definitions.`,
      });
      continue;
    }
    for (const [name, entry] of Object.entries(section)) {
      const read = readEntry(source, kind, name, entry ?? {});
      report(kind, name, read.faults);
      if (read.declaration) declarations.push(read.declaration);
      else malformed.add(name);
    }
  }

  const named = <Kind extends RegistrationKind>(kind: Kind): Map<string, Definitions[Kind]> =>
    new Map(
      declarations
        .filter((entry) => entry.kind === kind)
        .map((entry) => [entry.name, entry.definition as Definitions[Kind]]),
    );
  const catalogue = { adapters: named('adapter'), verifiers: named('verifier') };
  for (const [name, profile] of named('profile')) {
    // A name that is declared, but badly, has had its error already.
    const found = profileFaults(profile, catalogue).filter(
      ({ missing }) => missing === undefined || !malformed.has(missing),
    );
    report('profile', name, found);
  }
  return { declarations, faults };
}

function readEntry(
  { folder, env }: Source,
  kind: RegistrationKind,
  name: string,
  entry: unknown,
): { declaration?: Declaration; faults: DefinitionFault[] } {
  if (!Value.Check(Name, name))
    return { faults: [invalid([], 'A name is at most 64 letters, digits, dots, dashes and underscores.')] };
  if (!isRecord(entry)) return { faults: [invalid([], 'A definition must hold keys with values.')] };
  const { secretEnv, ...fields } = entry;
  const schema: TSchema = kind === 'verifier' && 'module' in fields ? ModuleVerifier : DEFINITIONS[kind];
  const misfits = schemaFaults(Value.Errors(schema, fields)).map(({ path, message }) => ({
    code: schemaFaultCode(kind, path) ?? ('invalid_option' as const),
    path,
    message: `${path.join('.')} ${message}.`,
  }));
  if (misfits.length > 0) return { faults: misfits };

  const definition = fields as Definitions[RegistrationKind];
  const faults = definitionFaults(kind, name, definition);
  if ('module' in definition) {
    definition.module = resolve(folder, definition.module);
    if (!existsSync(definition.module)) faults.push(invalid(['module'], `There is no file ${definition.module}.`));
  }
  if ('folder' in definition && definition.folder) definition.folder = resolve(folder, definition.folder);
  const secret = typeof secretEnv === 'string' ? env[secretEnv] : undefined;
  const secretFault = faultOfSecret(isSigned(definition), secretEnv, secret);
  if (secretFault) faults.push(invalid(['secretEnv'], secretFault));
  return { declaration: { kind, name, definition, secret: secret ?? null }, faults };
}

function faultOfSecret(isNeeded: boolean, variable: unknown, secret: string | undefined): string | undefined {
  if (!isNeeded)
    return variable === undefined ? undefined : 'secretEnv is unused, because nothing is signed for this. Remove it.';
  if (typeof variable !== 'string') return 'secretEnv must name the variable that holds its signing secret.';
  if (secret && isSecret(secret)) return undefined;
  const cause = secret ? 'does not hold base64 of at least 24 bytes' : 'is not set';
  return `${variable} ${cause}. Make a secret with: echo "whsec_$(openssl rand -base64 32)"`;
}

function invalid(path: string[], message: string): DefinitionFault {
  return { code: 'invalid_option', path, message };
}
