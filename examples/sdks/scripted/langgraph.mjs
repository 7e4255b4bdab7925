import { AIMessage } from '@langchain/core/messages';

/** A model that plays a script: a string is a message, and anything else is one tool call or several. */
export function scriptedModel(script) {
  const steps = script.entries();
  return {
    async invoke() {
      const [at, step = 'I have nothing to add.'] = steps.next().value ?? [];
      const call = ({ name, input }, index) => ({ id: `call_${at}_${index}`, name, args: input });
      return new AIMessage(typeof step === 'string' ? step : { content: '', tool_calls: [step].flat().map(call) });
    },
  };
}
