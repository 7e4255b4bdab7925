import { EVIDENCE_KINDS, type EvidenceKind } from '../../contract/vocabulary.js';
import { anchored } from './containment.js';
import { diff } from './kinds/diff.js';
import { read, stat } from './kinds/file.js';
import { glob, grep, list } from './kinds/folder.js';
import type { Args, Kind } from './kinds/kind.js';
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

type Rule = [accepts: (value: unknown) => boolean, wanted: string];

const text = (most: number): Rule => [
  (value) =>
    typeof value === 'string' && value !== '' && value.length <= most && value.isWellFormed() && !value.includes('\0'),
  `text of 1 to ${most} characters, without NUL`,
];
const whole = (least: number): Rule => [
  (value) => Number.isSafeInteger(value) && Number(value) >= least,
  `a whole number from ${least}`,
];

const ARGUMENTS: Record<keyof Args, Rule> = {
  path: text(4096),
  pattern: text(512),
  ref: text(256),
  offset: whole(0),
  limit: whole(1),
  staged: [(value) => typeof value === 'boolean', 'true or false'],
};

export function checkedArgs({ kind, args }: EvidenceRequest): Args {
  const { required, optional } = KINDS[kind];
  const known = [...required, ...optional];
  if (Object.keys(args).some((key) => !known.includes(key as keyof Args))) {
    throw new EvidenceError(
      'invalid_evidence_request',
      `${kind} takes ${known.length > 0 ? `only ${known.join(', ')}` : 'no arguments'}.`,
    );
  }
  for (const key of known) {
    const [accepts, wanted] = ARGUMENTS[key];
    const isLeftOut = args[key] === undefined && optional.includes(key);
    if (!isLeftOut && !accepts(args[key]))
      throw new EvidenceError('invalid_evidence_request', `${key} must be ${wanted}.`);
  }
  return args;
}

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
  if (!kind) throw new EvidenceError('invalid_evidence_request', 'The target is not one of ours.');
  return { kind, args: { ...(JSON.parse(options) as Args), ...(path === undefined ? {} : { path }) } };
}
