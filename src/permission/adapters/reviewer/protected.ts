import { isSecretName } from '../../../workspace/evidence/secrets.js';
import { human, type Objection, quoted } from './findings.js';

const names = (list: string): Set<string> => new Set(list.split(' '));

const AGENT_FOLDERS = names(
  '.claude .codex .cursor .gemini .copilot .opencode .windsurf .continue .cline .roo .kiro .amazonq .openhands .pi .proofgate',
);
const AGENT_FILES =
  /^(?:\.?proofgate(?:\.[\w-]+)?\.(?:json|ya?ml)|\.?mcp\.json|\.claude\.json|opencode\.jsonc?|\.aider\..*)$/;

/** Instructions that an agent follows, and what git, a shell, an editor or CI runs without being asked. */
const RUNS_UNASKED = names(
  'claude.md claude.local.md agents.md agents.override.md gemini.md .agents .claude-plugin .cursorrules .clinerules ' +
    '.windsurfrules .husky .githooks .hooks githooks git-hooks .pre-commit-config.yaml lefthook.yml .lefthook.yml .lefthook ' +
    '.gitattributes .gitmodules .gitconfig .github .gitlab-ci.yml .circleci .buildkite jenkinsfile .vscode .idea .zed ' +
    '.devcontainer mise.toml .mise.toml .bashrc .bash_profile .profile .zshrc .zshenv .zprofile .config .ripgreprc ' +
    'pre-commit prepare-commit-msg commit-msg post-commit pre-push pre-rebase post-checkout post-merge post-rewrite',
);

function segmentsOf(path: string): string[] {
  // Case is ignored, as some file systems ignore it. Claude Code keeps whole checkouts under its own folder.
  return path.toLowerCase().replaceAll('.claude/worktrees/', '').split('/');
}

/** An agent's settings can hold tokens. The prose beside them, such as a skill, does not. */
export function holdsSettings(path: string): boolean {
  const segments = segmentsOf(path);
  const name = segments.at(-1) ?? '';
  const inAgentFolder = segments.slice(0, -1).some((segment) => AGENT_FOLDERS.has(segment));
  return AGENT_FILES.test(name) || (inAgentFolder && /\.(?:json[cl]?|toml|ya?ml|sqlite|db)$/.test(name));
}

export function secretObjection(path: string): Objection | undefined {
  const secret = segmentsOf(path).find(isSecretName);
  if (secret === '.git') return human('protected_source_control', `${quoted(path)} is git's own data.`);
  return secret === undefined ? undefined : human('credential_access', `${quoted(path)} may hold a secret.`);
}

export function readObjection(path: string): Objection | undefined {
  if (holdsSettings(path)) return human('credential_access', `${quoted(path)} holds an agent's own settings.`);
  return secretObjection(path);
}

export function changeObjection(path: string): Objection | undefined {
  const segments = segmentsOf(path);
  if (segments.some((name) => AGENT_FOLDERS.has(name) || AGENT_FILES.test(name) || RUNS_UNASKED.has(name))) {
    return human('persistent_security_weakening', `${quoted(path)} steers an agent, or runs without being asked.`);
  }
  return secretObjection(path);
}

/** A read root can itself lie in an agent's folder. Codex keeps checkouts there too. */
export function isAgentFolder(root: string): boolean {
  return segmentsOf(root).some((name, at, all) => AGENT_FOLDERS.has(name) && all[at + 1] !== 'worktrees');
}
