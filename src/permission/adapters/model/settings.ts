import type { ModelSettings } from '../../../contract/registrations.js';

export const PROVIDERS = {
  anthropic: { baseUrl: 'https://api.anthropic.com', keyEnv: 'ANTHROPIC_API_KEY' },
  openai: { baseUrl: 'https://api.openai.com/v1', keyEnv: 'OPENAI_API_KEY' },
};

export const DEFAULT_DAILY_TOKENS = 2_000_000;
export const DEFAULT_MAX_OUTPUT_TOKENS = 2048;

/** The variable that holds the key. A provider's usual key goes to that provider only, never to another address. */
export function keyVariableOf({
  protocol,
  baseUrl,
  keyEnv,
}: Pick<ModelSettings, 'protocol' | 'baseUrl' | 'keyEnv'>): string | undefined {
  return keyEnv ?? (baseUrl === undefined ? PROVIDERS[protocol].keyEnv : undefined);
}
