import { MockLanguageModelV3 } from 'ai/test';

/** A model that plays a script: a string is a message, and anything else is one tool call or several. */
export function scriptedModel(script) {
  const steps = script.entries();
  return new MockLanguageModelV3({
    async doGenerate() {
      const [at, step = 'I have nothing to add.'] = steps.next().value ?? [];
      const call = ({ name, input }, index) => ({
        type: 'tool-call',
        toolCallId: `call_${at}_${index}`,
        toolName: name,
        input: JSON.stringify(input),
      });
      const isText = typeof step === 'string';
      return {
        content: isText ? [{ type: 'text', text: step }] : [step].flat().map(call),
        finishReason: { unified: isText ? 'stop' : 'tool-calls' },
        usage: { inputTokens: {}, outputTokens: {} },
        warnings: [],
      };
    },
  });
}
