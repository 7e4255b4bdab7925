import { CODES, DOMAINS, PROOFS } from '../../contract/vocabulary.js';
import type { TeamClaim, TeamProbe, TeamRules } from '../verdict/options.js';
import { all, boolean, type Check, expecting, listOf, objectOf, oneOf, text } from './shapes.js';

const probe = all(
  objectOf<TeamProbe>({ command: text, tool: text, proves: listOf(oneOf(PROOFS)), passText: text, failText: text }, [
    'proves',
  ]),
  expecting('given a "command" or a "tool"', (value) =>
    Boolean((value as TeamProbe).command ?? (value as TeamProbe).tool),
  ),
);

export const checkRules: Check = objectOf<TeamRules>({
  mergeIsDeploy: boolean,
  voices: listOf(text),
  probes: listOf(probe),
  claims: listOf(objectOf<TeamClaim>({ phrase: text, domain: oneOf(DOMAINS) }, ['phrase', 'domain'])),
  nonCodePaths: listOf(text),
  disabledCodes: listOf(oneOf(CODES)),
  tools: objectOf<NonNullable<TeamRules['tools']>>({
    shell: listOf(text),
    edit: listOf(text),
    read: listOf(text),
  }),
});
