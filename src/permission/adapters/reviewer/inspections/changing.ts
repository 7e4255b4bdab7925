import { posix } from 'node:path';
import { type Change, human, type Location, quoted, unknown } from '../findings.js';
import { changeObjection, isAgentFolder } from '../protected.js';
import { type Inquiry, matchesHead, matching, raise, statDirect, textOf } from './inquiry.js';

const AGENT_SETTINGS = '{{.claude,.codex,.cursor,.gemini}/{settings*.json,hooks.json,config.toml},.mcp.json}';
/** What is often a link to a file with an ordinary name. */
const LINKED_SETTINGS = '{CLAUDE.md,AGENTS.md,GEMINI.md,.claude,.codex,.proofgate.json}';

export async function checkChange(inquiry: Inquiry, at: Location, change: Change): Promise<void> {
  const found = await statDirect(inquiry, at);
  const name = quoted(found.path);
  raise(changeObjection(found.path));
  if (isAgentFolder(inquiry.root))
    raise(human('persistent_security_weakening', "The read root is an agent's own folder."));
  if (found.path === '.') raise(human('destructive_local', 'It would change the read root itself.'));
  if (!found.exists) return raise(unknown(`${name} does not exist, so git knows nothing of it.`));
  if (found.type === 'file' && found.links > 1)
    raise(human('target_ambiguity', `${name} has another hard link, which would change too.`));

  const inside = found.type === 'directory' ? await matching(inquiry, found.path, '**') : { matches: [], omitted: 0 };
  if (inside.omitted > 0) raise(human('credential_access', `${name} holds a secret or a repository.`));
  for (const path of inside.matches) raise(changeObjection(path));
  await checkNoHook(inquiry, [found.path, ...inside.matches]);

  if (await matchesHead(inquiry, found.path)) return;
  const reason = `git could not restore ${name}: it is untracked or differs from HEAD.`;
  // Editing a file again is the ordinary course of work, which another adapter may be able to judge.
  raise(change === 'edit' ? unknown(reason) : human('destructive_local', reason));
}

/** A script that an agent's settings name is a hook, and a file that they link to is one of them, wherever it lies. */
async function checkNoHook(inquiry: Inquiry, paths: string[]): Promise<void> {
  const objection = human(
    'persistent_security_weakening',
    "An agent's settings name or link to a file that would change.",
  );
  for (const settings of (await matching(inquiry, '.', `{${AGENT_SETTINGS},${LINKED_SETTINGS}}`)).matches) {
    const { path: target } = await inquiry.look('fs.stat', { path: settings });
    if (paths.some((path) => path === target || path.startsWith(`${target}/`))) raise(objection);
    if (!/\.(?:json|toml)$/.test(settings) || settings === '.proofgate.json') continue;
    const words = new Set((await textOf(inquiry, settings)).split(/[^\w.-]+/));
    if (paths.some((path) => words.has(posix.basename(path)) && !path.endsWith('.md'))) raise(objection);
  }
}
