import {
  type AdapterDefinition,
  BUILTIN,
  type Definitions,
  type ProfileDefinition,
  type Seam,
} from '../../contract/registrations.js';
import { EVIDENCE_KINDS } from '../../contract/vocabulary.js';
import { restrictionFault } from '../gates/restrictions/index.js';
import { policyFault } from './decision-policy.js';
import { type DefinitionFault, duplicateFaults, fault, isOrigin } from './definition-faults.js';

export interface Catalogue {
  adapters: ReadonlyMap<string, AdapterDefinition>;
  verifiers: ReadonlyMap<string, Definitions['verifier']>;
}

/** Every definition error of a profile, given what it can name. Unused configuration is an error too. */
export function profileFaults(profile: ProfileDefinition, catalogue: Catalogue): DefinitionFault[] {
  return [
    ...duplicateFaults(['adapters'], profile.adapters),
    ...duplicateFaults(['evidence', 'allowedKinds'], profile.evidence?.allowedKinds),
    ...referenceFaults(profile, catalogue),
    ...evidenceFaults(profile, catalogue),
    ...settingFaults(profile),
    ...restrictionFaults(profile),
  ];
}

function verifiersOf({ evidence, observations }: ProfileDefinition): { seam: Seam; name: string; path: string[] }[] {
  const slots = [
    { seam: 'access', name: evidence?.access, path: ['evidence', 'access'] },
    { seam: 'containment', name: evidence?.containment, path: ['evidence', 'containment'] },
    { seam: 'observation', name: observations, path: ['observations'] },
  ] satisfies { seam: Seam; name: unknown; path: string[] }[];
  return slots.flatMap(({ name, ...slot }) => (name === undefined || name === BUILTIN ? [] : [{ ...slot, name }]));
}

function referenceFaults(profile: ProfileDefinition, { adapters, verifiers }: Catalogue): DefinitionFault[] {
  const unknown = (path: string[], thing: string, name: string): DefinitionFault => ({
    ...fault('unknown_reference', path.join('.'), `There is no ${thing} named "${name}". Add it, or correct the name.`),
    missing: name,
  });
  return [
    ...(profile.adapters ?? [])
      .filter((name) => !adapters.has(name))
      .map((name) => unknown(['adapters'], 'adapter', name)),
    ...verifiersOf(profile)
      .filter(({ seam, name }) => verifiers.get(name)?.seam !== seam && (name !== '' || seam === 'observation'))
      .map(({ seam, name, path }) => unknown(path, `${seam} verifier`, name)),
  ];
}

function evidenceFaults(
  { adapters: names = [], evidence }: ProfileDefinition,
  { adapters }: Catalogue,
): DefinitionFault[] {
  const needs = names.flatMap((name) => (adapters.get(name)?.evidenceKinds ?? []).map((kind) => ({ name, kind })));
  if (!evidence) {
    const cure = 'Add evidence: {access, containment, allowedKinds}.';
    return needs
      .slice(0, 1)
      .map(({ name, kind }) => fault('missing_evidence', 'adapters', `Adapter "${name}" needs ${kind}. ${cure}`));
  }
  const faults = (['access', 'containment'] as const)
    .filter((seam) => !evidence[seam])
    .map((seam) =>
      fault('invalid_evidence', `evidence.${seam}`, `evidence.${seam} must name a verifier, or be "${BUILTIN}".`),
    );
  const kinds = evidence.allowedKinds ?? [];
  const badKinds = (message: string): number =>
    faults.push(fault('invalid_evidence', 'evidence.allowedKinds', `evidence.allowedKinds ${message}.`));
  for (const kind of kinds) {
    if (!EVIDENCE_KINDS.some((known) => known === kind))
      badKinds(`holds "${kind}"; the kinds are ${EVIDENCE_KINDS.join(', ')}`);
  }
  if (kinds.length === 0) badKinds('must list at least one kind');
  else
    for (const { name, kind } of needs)
      if (!kinds.includes(kind)) badKinds(`lacks ${kind}, which adapter "${name}" needs`);
  if (needs.length === 0 && names.every((name) => adapters.has(name))) {
    faults.push(
      fault(
        'unused_evidence',
        'evidence',
        'No adapter of this profile lists evidenceKinds. Remove evidence, or list some.',
      ),
    );
  }
  return faults;
}

function settingFaults({
  adapters = [],
  securityCeiling,
  observations,
  policy = {},
  recheckOrigins = [],
}: ProfileDefinition): DefinitionFault[] {
  const isReviewed = adapters.length > 0;
  const invalidPolicy = policyFault(policy);
  return [
    isReviewed &&
      securityCeiling === undefined &&
      fault(
        'missing_security_ceiling',
        'adapters',
        'A profile with adapters needs a securityCeiling: your label for its posture.',
      ),
    securityCeiling?.trim() === '' &&
      fault('invalid_security_ceiling', 'securityCeiling', 'securityCeiling is blank. Give it a label.'),
    !isReviewed &&
      !!securityCeiling?.trim() &&
      fault(
        'unused_security_ceiling',
        'securityCeiling',
        'securityCeiling is unused without adapters. Remove it, or add one.',
      ),
    !isReviewed &&
      observations !== undefined &&
      fault('unused_observations', 'observations', 'observations is unused without adapters. Remove it, or add one.'),
    invalidPolicy !== undefined && fault('invalid_policy', 'policy', invalidPolicy),
    !recheckOrigins.every(isOrigin) &&
      fault('invalid_url', 'recheckOrigins', 'recheckOrigins must hold origins, such as http://localhost:3000.'),
  ].filter((found) => found !== false);
}

function restrictionFaults(profile: ProfileDefinition): DefinitionFault[] {
  return (['deny', 'hold'] as const).flatMap((list) =>
    (profile[list] ?? []).flatMap((entry, index) => {
      const found = restrictionFault(entry);
      return found ? [fault('invalid_request', `${list}.${index}`, `${list}.${index} ${found}.`)] : [];
    }),
  );
}

/** Why a valid profile's reviews can never approve a gate, or null when they can. */
export function whyCannotApprove({ adapters = [], evidence, observations }: ProfileDefinition): string | null {
  if (adapters.length === 0) return 'It has no adapters, so every gate waits for a person.';
  if (!evidence || observations !== undefined) return null;
  return `Its adapters read evidence, and nothing rechecks it. Add observations: "${BUILTIN}".`;
}
