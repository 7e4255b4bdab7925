import Type, { type Static } from 'typebox';
import { Name, Path } from '../../../contract/common.js';
import { statedOrigin } from '../../../contract/origins.js';
import { Policy } from '../../../contract/verdicts.js';
import { FAULT_MODES, STOP_MODES } from '../../../contract/vocabulary.js';
import { LONGEST_WAIT_SECONDS } from '../../core/host.js';

/** The service cannot trust a project's files, so a hook's settings stand in its URL. */
export const HookOptions = Type.Object({
  policy: Type.Optional(Policy),
  mode: Type.Optional(Type.Enum(STOP_MODES, { description: '`warn` only tells the user.' })),
  maxBlocks: Type.Optional(Type.Integer({ minimum: 0, description: 'Blocks in one turn; 2 by default.' })),
  onError: Type.Optional(Type.Enum(FAULT_MODES, { description: 'What a fault of ours does to a stop.' })),
  profile: Type.Optional({
    ...Name,
    description: "By default the token's first profile, or `default`.",
  } as typeof Name),
  readRoot: Type.Optional({ ...Path, description: "By default the token's root that holds `cwd`." } as typeof Path),
  project: statedOrigin.project,
  wait: Type.Optional(
    Type.Integer({
      minimum: 0,
      maximum: LONGEST_WAIT_SECONDS,
      description: 'Seconds to wait for an operator; 0 by default.',
    }),
  ),
});
export type HookOptions = Static<typeof HookOptions>;

export const HookPayload = Type.Object(
  {
    hook_event_name: Type.Optional(Type.String({ description: 'Required. Events other than the three are ignored.' })),
    transcript: Type.Optional(
      Type.Unknown({
        description: "The transcript's text or records, in place of its path. For SubagentStop, the sub-agent's.",
      }),
    ),
  },
  { title: 'HookPayload', description: 'The payload as the host sends it.', additionalProperties: true },
);

export const HookReply = Type.Unknown({
  title: 'HookReply',
  description: 'Empty, `{decision, reason}`, `{systemMessage}` or `{hookSpecificOutput}`, as the host reads them.',
});
