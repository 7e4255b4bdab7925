import type { TSchema } from 'typebox';
import { Value } from 'typebox/value';
import { EVIDENCE_KINDS, type EvidenceKind } from '../../contract/vocabulary.js';
import { anchored } from './containment.js';
import { diff } from './kinds/diff.js';
import { read, stat } from './kinds/file.js';
import { glob, grep, list } from './kinds/folder.js';
import { Args, type Kind } from './kinds/kind.js';
import { remotes } from './kinds/remotes.js';
import { branch, status } from './kinds/status.js';
import { EvidenceError, type EvidenceRequest } from './types.js';

export const KINDS: { [Name in EvidenceKind]: Kind<Name> } = {
  'fs.stat': stat,
  'fs.list': list,
  'fs.read': read,
  'fs.glob': glob,
  'fs.grep': grep,
  'git.status': status,
  'git.branch': branch,
  'git.remotes': remotes,
  'git.diff': diff,
};

export function checkedArgs({ kind, args }: EvidenceRequest): Args {
  const { required, optional } = KINDS[kind];
  const known = [...required, ...optional];
  if (Object.keys(args).some((key) => !known.includes(key as keyof Args)))
    throw invalid(`${kind} takes ${known.length > 0 ? `only ${known.join(', ')}` : 'no arguments'}.`);
  for (const key of known) {
    const isLeftOut = args[key] === undefined && optional.includes(key);
    const schema: TSchema & { description?: string } = Args.properties[key];
    if (!isLeftOut && !Value.Check(schema, args[key])) throw invalid(`${key} must be ${schema.description}.`);
  }
  return args;
}

/** The JSON Schema of these arguments of a kind, beside those that it requires. */
export function schemaOf(
  kind: EvidenceKind,
  offered: readonly (keyof Args)[],
): { type: 'object'; properties: object; required: string[] } {
  const { required, optional } = KINDS[kind];
  const keys = [...required, ...optional.filter((key) => offered.includes(key))];
  // Only the types: model servers differ in which patterns and bounds they can follow.
  const properties = Object.fromEntries(
    keys.map((key) => [key, { type: (Args.properties[key] as { type?: string }).type }]),
  );
  return { type: 'object', properties, required };
}

const invalid = (message: string): EvidenceError => new EvidenceError('invalid_evidence_request', message);

/** `KIND{other arguments} PATH`. The path is as it was asked, so that a link which is pointed elsewhere shows. */
export function targetOf(root: string, kind: EvidenceKind, { path, ...others }: Args): string {
  const options = JSON.stringify(others, Object.keys(others).sort()).replaceAll(' ', '\\u0020');
  const place = path === undefined ? '' : ` ${anchored(root, path).replaceAll('/./', '/')}`;
  return `${kind}${options === '{}' ? '' : options}${place}`;
}

/** Throws on a target that `targetOf` did not write. */
export function requestOf(target: string): EvidenceRequest {
  const [, name, options = '{}', path] = /^([a-z.]+)(\{[^ ]*\})?(?: (.+))?$/s.exec(target) ?? [];
  const kind = EVIDENCE_KINDS.find((known) => known === name);
  if (!kind) throw invalid('The target is not one of ours.');
  return { kind, args: { ...(JSON.parse(options) as Args), ...(path === undefined ? {} : { path }) } };
}
