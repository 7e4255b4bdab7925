import type { ProblemCode } from '../../contract/errors.js';
import {
  type AdapterDefinition,
  BUILTIN,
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
  return 'url' in definition && definition.url !== BUILTIN_REVIEWER_URL;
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

function adapterFaults(adapter: AdapterDefinition): DefinitionFault[] {
  const faults = [
    ...duplicateFaults(['appliesTo'], adapter.appliesTo),
    ...duplicateFaults(['evidenceKinds'], adapter.evidenceKinds),
  ];
  if (adapter.trusted && isSigned(adapter)) {
    faults.push({
      code: 'invalid_request',
      path: ['trusted'],
      message: `Only ${BUILTIN_REVIEWER_URL} reads trusted. Remove it.`,
    });
  }
  return faults;
}
