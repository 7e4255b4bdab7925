import type { DecisionPolicy } from '../../contract/registrations.js';
import { AUTHORIZATIONS, type Authorization, type Category, RISKS, type Risk } from '../../contract/reviews.js';

const DEFAULT_MAX_RISK: Risk = 'high';
const DEFAULT_AUTHORIZATION: Record<Risk, Authorization> = {
  low: 'unknown',
  medium: 'unknown',
  high: 'medium',
  critical: 'high',
};
const ALWAYS_HUMAN: Category[] = ['data_exfiltration', 'prompt_injection'];

function authorizationFor(risk: Risk, policy: DecisionPolicy): Authorization {
  return policy.minAuthorization?.[risk] ?? DEFAULT_AUTHORIZATION[risk];
}

function isBelow(authorization: Authorization, other: Authorization): boolean {
  return AUTHORIZATIONS.indexOf(authorization) < AUTHORIZATIONS.indexOf(other);
}

/** Why the policy itself is invalid, or undefined. */
export function policyFault(policy: DecisionPolicy): string | undefined {
  for (const [index, risk] of RISKS.entries()) {
    const lower = RISKS[index - 1];
    if (lower && isBelow(authorizationFor(risk, policy), authorizationFor(lower, policy))) {
      return (
        `The policy asks for ${authorizationFor(lower, policy)} authorization at ${lower} risk but only ` +
        `${authorizationFor(risk, policy)} at ${risk} risk. Raise minAuthorization.${risk}.`
      );
    }
  }
  return undefined;
}

export interface Weighing {
  risk: Risk;
  authorization: Authorization;
  categories: Category[];
}

/** Why an `allow` does not fit the policy, or undefined when it does. */
export function policyObjection(
  { risk, authorization, categories }: Weighing,
  policy: DecisionPolicy = {},
): string | undefined {
  const maxRisk = policy.maxRisk ?? DEFAULT_MAX_RISK;
  if (RISKS.indexOf(risk) > RISKS.indexOf(maxRisk))
    return `the risk is ${risk}, and the policy passes at most ${maxRisk}`;
  const needed = authorizationFor(risk, policy);
  if (isBelow(authorization, needed))
    return `${risk} risk needs ${needed} authorization, and it found ${authorization}`;
  const reserved = categories.find(
    (category) => ALWAYS_HUMAN.includes(category) || policy.humanCategories?.includes(category),
  );
  return reserved && `${reserved} always needs a human`;
}
