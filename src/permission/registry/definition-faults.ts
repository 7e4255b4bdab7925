import type { ProblemCode } from '../../contract/errors.js';
import {
  type AdapterDefinition,
  BUILTIN,
  BUILTIN_MODEL_URL,
  BUILTIN_REVIEWER_URL,
  DEFAULT_PROFILE,
  type Definitions,
  type RegistrationKind,
} from '../../contract/registrations.js';
import { urlFault } from '../../lib/outbound/address.js';

export interface DefinitionFault {
  code: ProblemCode | 'invalid_option';
  path: string[];
  message: string;
  /** For `unknown_reference`, the name that was not found. */
  missing?: string;
}

type Definition = Definitions[RegistrationKind];

export function isSigned(definition: Definition): boolean {
  return 'url' in definition && ![BUILTIN_REVIEWER_URL, BUILTIN_MODEL_URL].includes(definition.url);
}

export function isOrigin(text: string): boolean {
  return /^https?:/.test(text) && URL.canParse(text) && new URL(text).origin === text.replace(/\/$/, '');
}

/** The definition error that a schema's fault at this place stands for, where there is one. */
export function schemaFaultCode(kind: RegistrationKind, [key]: string[]): ProblemCode | undefined {
  if (kind !== 'profile') return undefined;
  if (key === 'policy') return 'invalid_policy';
  if (key === 'evidence') return 'invalid_evidence';
  return key === 'securityCeiling' ? 'invalid_security_ceiling' : undefined;
}

export function duplicateFaults(path: string[], items: readonly string[] = []): DefinitionFault[] {
  const repeated = new Set(items.filter((item, index) => items.indexOf(item) !== index));
  return [...repeated].map((item) => ({
    code: 'duplicate_option',
    path,
    message: `${path.join('.')} lists "${item}" twice. Keep one.`,
  }));
}

/** What is wrong with one definition, whatever else is registered. */
export function definitionFaults(kind: RegistrationKind, name: string, definition: Definition): DefinitionFault[] {
  const faults: DefinitionFault[] = [];
  if (kind === 'verifier' && name === BUILTIN) {
    faults.push({
      code: 'reserved_name',
      path: [],
      message: `"${BUILTIN}" names our own verifiers. Choose another name.`,
    });
  }
  if (kind === 'profile' && name === DEFAULT_PROFILE && 'adapters' in definition && definition.adapters?.length) {
    faults.push({
      code: 'reserved_name',
      path: ['adapters'],
      message: `"${DEFAULT_PROFILE}" is always human-only. Give adapters to a profile of another name.`,
    });
  }
  if ('url' in definition && (kind !== 'adapter' || isSigned(definition))) {
    const fault = urlFault(definition.url, definition.allowInsecure);
    if (fault) faults.push({ code: 'invalid_url', path: ['url'], message: `url ${fault}.` });
  }
  return 'revision' in definition ? [...faults, ...adapterFaults(definition)] : faults;
}

/** The keys of an adapter's definition that only one built-in adapter reads. */
const READ_BY = [
  ['trusted', BUILTIN_REVIEWER_URL],
  ['ordinaryPaths', BUILTIN_REVIEWER_URL],
  ['protectedPaths', BUILTIN_REVIEWER_URL],
  ['model', BUILTIN_MODEL_URL],
] as const;

export function fault(code: DefinitionFault['code'], path: string, message: string): DefinitionFault {
  return { code, path: path.split('.'), message };
}

function adapterFaults(adapter: AdapterDefinition): DefinitionFault[] {
  const unread = READ_BY.filter(([key, url]) => adapter[key] && adapter.url !== url);
  return [
    ...duplicateFaults(['appliesTo'], adapter.appliesTo),
    ...duplicateFaults(['evidenceKinds'], adapter.evidenceKinds),
    ...unread.map(([key, url]) => fault('invalid_request', key, `Only ${url} reads ${key}. Remove it.`)),
    ...(adapter.url === BUILTIN_MODEL_URL ? modelFaults(adapter) : []),
  ];
}

function modelFaults({ model, allowInsecure }: AdapterDefinition): DefinitionFault[] {
  if (!model) return [fault('invalid_request', 'model', `${BUILTIN_MODEL_URL} needs model: {protocol, name}.`)];
  const badUrl = model.baseUrl !== undefined && urlFault(model.baseUrl, allowInsecure);
  return [
    !!badUrl && fault('invalid_url', 'model.baseUrl', `model.baseUrl ${badUrl}.`),
    /^PROOFGATE_/i.test(model.keyEnv ?? '') &&
      fault('invalid_request', 'model.keyEnv', "model.keyEnv may not name one of the service's own variables."),
  ].filter((found) => found !== false);
}
