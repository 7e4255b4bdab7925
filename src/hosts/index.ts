export const HOST_NAMES = ['claude-code', 'codex'] as const;
export type HostName = (typeof HOST_NAMES)[number];

export interface Host {
  title: string;
  /** Its settings folder, in a project and in the home folder alike. */
  folder: string;
  /** The variable that moves the one in the home folder. */
  folderVariable: string;
  /** Where `init` writes. The command line holds this machine's paths, so a personal file is best. */
  projectFile: string;
  userFile: string;
  nextStep: string;
}

export const HOSTS: Record<HostName, Host> = {
  'claude-code': {
    title: 'Claude Code',
    folder: '.claude',
    folderVariable: 'CLAUDE_CONFIG_DIR',
    projectFile: 'settings.local.json',
    userFile: 'settings.json',
    nextStep: 'Start a new Claude Code session to use the hooks.',
  },
  codex: {
    title: 'Codex',
    folder: '.codex',
    folderVariable: 'CODEX_HOME',
    projectFile: 'hooks.json',
    userFile: 'hooks.json',
    nextStep: 'Codex skips a new or changed hook until you trust it: start codex, and run /hooks.',
  },
};

/** Both hosts end a hook after 600 s. This leaves time to start the service, review and recheck. */
export const LONGEST_WAIT_SECONDS = 420;
