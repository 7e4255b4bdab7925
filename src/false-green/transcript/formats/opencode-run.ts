// `opencode run --format json`: the agent's parts as they end, with no prompt and no `patch` parts.
import { isRecord } from '../../../lib/record.js';
import type { Format } from '../format.js';
import { fields } from '../values.js';
import { partReader } from './opencode.js';

const UNNAMED = 'A step changed files, and `opencode run` does not say which. `opencode export` does.';

export const opencodeRun: Format = {
  name: 'opencode-run',
  matches: (record) => typeof record.sessionID === 'string' && isRecord(record.part) && 'type' in record,
  opens: () => undefined,
  closes: ({ type, part }) => type === 'step_finish' && fields(part).reason === 'stop',
  reader(turn) {
    const readPart = partReader(turn);
    let start: { snapshot: unknown; at: number } | undefined;
    return (record) => {
      const part = fields(record.part);
      readPart(part);
      if (part.type === 'step-start') start = { snapshot: part.snapshot, at: turn.events.length };
      if (part.type !== 'step-finish' || !start?.snapshot || !part.snapshot || part.snapshot === start.snapshot) return;
      const calls = turn.events.slice(start.at).filter((event) => event.kind === 'call');
      const writer = calls.findLast(({ action }) => action.type !== 'edit' && action.type !== 'read');
      if (!writer) return;
      turn.warnings.add(UNNAMED);
      if (!calls.some(({ action }) => action.type === 'edit')) writer.changed = [];
    };
  },
};
