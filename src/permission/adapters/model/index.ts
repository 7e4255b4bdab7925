/** The model-backed reviewer. The model looks through `ask` like any adapter and rates the call; the policy decides. */
import { Value } from 'typebox/value';
import type { BuiltinAdapter, BuiltinCall } from '../../../contract/builtin-adapters.js';
import type { ModelSettings } from '../../../contract/registrations.js';
import type { Assessment } from '../../../contract/reviews.js';
import { excerpt } from '../../../lib/mask.js';
import { createOutbound } from '../../../lib/outbound/index.js';
import { isRecord } from '../../../lib/record.js';
import { type Prompt, promptFor } from './prompt.js';
import { type Dialogue, ModelFailure, type ToolUse } from './protocol.js';
import { DEFAULT_DAILY_TOKENS, DEFAULT_MAX_OUTPUT_TOKENS, keyVariableOf, PROVIDERS } from './settings.js';
import { ASSESS, argumentsOf, ModelAssessment, toolNameOf, toolsFor } from './tools.js';
import { keyedFetch, sendWithin } from './transport.js';

type Judgement = Omit<Assessment, 'basis'>;

const MAX_PROMPT_BYTES = 256 * 1024;
const MAX_RESULT_LENGTH = 48 * 1024;
const MAX_EVIDENCE_CALLS = 12;
/** Fewer than most text takes, so that an estimate errs on the high side. */
const BYTES_PER_TOKEN = 3;

const PROTOCOLS = { anthropic: () => import('./anthropic.js'), openai: () => import('./openai.js') };

export const reviewWithModel: BuiltinAdapter = async (call) => {
  const { model } = call.definition;
  if (!model) return { failure: 'The adapter has no model settings.' };
  const { requirements } = call.request;
  // The hooks add one for plan mode, an unknown folder or leaving the sandbox, which are the user's to decide.
  if (requirements.length > 1 && requirements.some(({ kind }) => kind === 'tool.call'))
    return { recommendation: 'abstain', rationale: 'The request asks for more than the call itself.' };
  const prompt = promptFor(call);
  if (Buffer.byteLength(prompt.prompt) > MAX_PROMPT_BYTES)
    return { recommendation: 'abstain', rationale: 'The request is too long to show a model whole.' };
  const variable = keyVariableOf(model);
  const key = variable && process.env[variable]?.trim();
  if (variable && !key)
    return { failure: `The service has no ${variable}. Set it to the model's key, and start the service again.` };

  const outbound = createOutbound();
  try {
    const tools = toolsFor(call.kinds);
    const dialogue = (await PROTOCOLS[model.protocol]()).openDialogue({
      ...prompt,
      tools,
      name: model.name,
      baseUrl: model.baseUrl ?? PROVIDERS[model.protocol].baseUrl,
      // An SDK does not start without a key. This one is never sent.
      key: key ?? 'none',
      maxOutputTokens: model.maxOutputTokens ?? DEFAULT_MAX_OUTPUT_TOKENS,
      fetch: keyedFetch(outbound, key),
    });
    return await converse(call, model, dialogue, prompt, JSON.stringify([prompt, tools]));
  } catch (error) {
    if (error instanceof ModelFailure) return { failure: error.message };
    throw error;
  } finally {
    await outbound.close();
  }
};

async function converse(
  call: BuiltinCall,
  model: ModelSettings,
  dialogue: Dialogue,
  { asData }: Prompt,
  opening: string,
): Promise<Judgement> {
  const { dailyTokens = DEFAULT_DAILY_TOKENS, maxOutputTokens: output = DEFAULT_MAX_OUTPUT_TOKENS } = model;
  let bytes = Buffer.byteLength(opening);
  let evidenceCalls = 0;
  for (;;) {
    const estimate = { input: Math.ceil(bytes / BYTES_PER_TOKEN), output };
    const { end, uses } = await sendWithin(call, dialogue, { dailyTokens, estimate });
    if (end === 'refused') throw new ModelFailure('The model refused to answer.');
    if (end === 'cut')
      throw new ModelFailure("The model's answer was cut off. Raise maxOutputTokens if this is common.");
    const assessment = uses.find(({ name }) => name === ASSESS);
    if (uses.length === 0) throw malformed('it called no tool');
    if (assessment && uses.length > 1) throw malformed('it assessed beside another call');
    if (assessment) return judgementOf(call, assessment.input);

    evidenceCalls += uses.length;
    if (evidenceCalls > MAX_EVIDENCE_CALLS)
      throw new ModelFailure(
        `The model asked for evidence more than ${MAX_EVIDENCE_CALLS} times, and gave no assessment.`,
      );
    const results = [];
    for (const use of uses) results.push({ id: use.id, text: asData(use.name, await evidenceFor(call, use)) });
    dialogue.answer(results);
    bytes += Buffer.byteLength(JSON.stringify([uses, results]));
  }
}

const malformed = (why: string): ModelFailure => new ModelFailure(`The model's answer is malformed: ${why}.`);

async function evidenceFor({ kinds, ask }: BuiltinCall, { name, input }: ToolUse): Promise<unknown> {
  const kind = kinds.find((offered) => toolNameOf(offered) === name);
  if (!kind) throw malformed('it called a tool that was not offered');
  if (!isRecord(input)) throw malformed(`the arguments of ${name} are not an object`);
  const { result, truncated } = await ask({ kind, args: argumentsOf(kind, input) }).catch(() => {
    // After a refusal the review cannot approve, so more tokens would be wasted. The review's record has the cause.
    throw new ModelFailure('The model asked for evidence that it may not have.');
  });
  const json = JSON.stringify(result);
  return json.length > MAX_RESULT_LENGTH
    ? { start: json.slice(0, MAX_RESULT_LENGTH).toWellFormed(), truncated: true }
    : { result, truncated };
}

function judgementOf({ context }: BuiltinCall, input: unknown): Judgement {
  if (!Value.Check(ModelAssessment, input))
    throw malformed('its assessment lacks a field, or has a value that is not on the list');
  const categories = [...new Set(input.categories)];
  return {
    recommendation: categories.includes('insufficient_evidence') ? 'needs_human' : 'allow',
    risk: input.risk,
    // Only the user can authorize, so without the user's words the model was told so by someone else.
    authorization: context.some(({ role }) => role === 'user') ? input.authorization : 'unknown',
    categories,
    rationale: excerpt(input.rationale, 500),
  };
}
