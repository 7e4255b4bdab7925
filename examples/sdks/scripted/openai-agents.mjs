import { setTracingDisabled, Usage } from '@openai/agents';

setTracingDisabled(true);

/** A model that plays a script: a string is a message, and anything else is one tool call or several. */
export function scriptedModel(script) {
  const steps = script.entries();
  return {
    async getResponse() {
      const [at, step = 'I have nothing to add.'] = steps.next().value ?? [];
      const call = ({ name, input }, index) => ({
        type: 'function_call',
        callId: `call_${at}_${index}`,
        name,
        arguments: JSON.stringify(input),
      });
      const message = {
        type: 'message',
        role: 'assistant',
        status: 'completed',
        content: [{ type: 'output_text', text: step }],
      };
      return { usage: new Usage(), output: typeof step === 'string' ? [message] : [step].flat().map(call) };
    },
  };
}
