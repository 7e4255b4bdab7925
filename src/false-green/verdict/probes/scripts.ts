import { type CommandLine, parseCommandLine, type ShellCommand } from '../../../shell/index.js';
import type { Shows, Step } from '../ledger/types.js';
import { isSourceFile, kindOfFile } from '../paths.js';
import type { Scene } from './index.js';
import { isUtility } from './utilities.js';

/** Code whose text the turn shows: on the command line, or in a file that the turn wrote. */
export interface Script {
  text: string;
  inline: boolean;
  /** It is inline, or lies among the temporary files, so it is no part of the project. */
  throwaway: boolean;
  /** The commands of a shell script. */
  shell?: CommandLine;
}

export const INTERPRETER =
  /^(?:python[\d.]*|py|pypy3?|node|deno|bun|tsx|ts-node|vite-node|ruby|php|perl|lua(?:jit)?|Rscript|julia|elixir|java|kotlin|scala|groovy|swift|dart|(?:ba|z|da|fi)?sh|pwsh|powershell|runghc|racket|ocaml|bb|tclsh|osascript|expect)$/;
/** The name of a script, task or subcommand that edits sources. */
export const EDITING_NAME =
  /(?:^|[/_:-])(?:codemod|codegen|rename|rewrite|replace|refactor|(?:apply|bulk)[_-](?!migrat|schema|seed)\w+|fix[_-]\w+|patch[_-]\w+)(?:[_:.-][^/]*)?$/;

const IMPORT = /\b(?:import|from|require(?:_relative|_once)?)[ (]{1,2}["']?([\w./@:-]{1,80})/g;
const STANDARD =
  /^(?:node:)?(?:json|sys|os(?:\.path)?|re|fs|path|pathlib|ya?ml|toml(?:lib)?|csv|glob|collections|datetime|time|math|ast|io|textwrap|shutil|util|uuid|random|secrets|string|hashlib|base64|crypto|itertools|Path|Counter|xml[\w.]*|fs\/promises|.*\.json)$/;
const WRITE =
  /\bopen\(([^()\n]{1,200}), ?(?:mode=)?["'](?:[wa]|r\+)|([\w.]{1,80}|\([^()\n]{1,200}\))\.(?:write_text|write_bytes|open\(["'][wa])|(?:\b(?:write|append)File(?:Sync)?|\b(?:File|Bun)\.write|\bwriteTextFile(?:Sync)?|\bfile_put_contents|\b(?:shutil\.(?:move|copy\w*)|os\.(?:rename|replace)|renameSync))\(([^\n]{1,200})/;
const QUOTED_FILE = /["'`]([\w./~*$-]{0,200}\.[a-z]{1,6}|[\w./-]{0,200}[A-Z]\w+file)["'`]/g;
const ASSIGNED = /^\s*(?:(?:const|let|var|for(?: ?\((?:const|let))?) )?\$?(\w+) ?(?:=(?!=)|in |of )(.*)/;

export function scriptOf({ program, argv, input, name, cwd }: ShellCommand, { scripts }: Scene): Script | undefined {
  const written = (path: string | undefined): Script | undefined => {
    const text = scripts.get(path?.slice(path.lastIndexOf('/') + 1) ?? '');
    if (text === undefined || path === undefined) return undefined;
    const isShell = /\.(?:ba|z)?sh$/.test(path) || /^#!.*\b(?:ba|z)?sh\b/.test(text);
    const throwaway = kindOfFile(path.startsWith('/') ? path : `${cwd}/${path}`) === 'scratch';
    return { text, inline: false, throwaway, ...(isShell && { shell: parseCommandLine(text) }) };
  };
  if (!INTERPRETER.test(program)) return name.value.includes('/') ? written(name.value) : undefined;
  const first = argv.findIndex((word) => !word.startsWith('-') || word === '-');
  const isCode = /^(?:-[cepr]|--eval|--print)$/.test(argv[first - 1] ?? '');
  const text = isCode ? argv[first] : first < 0 || argv[first] === '-' ? input : undefined;
  return text === undefined
    ? written(argv[argv[first] === 'run' ? first + 1 : first])
    : { text, inline: true, throwaway: true };
}

/** Whether it loads or calls anything but the standard library's plumbing. */
export function reachesOut({ text, shell }: Script): boolean {
  if (shell) return shell.commands.some(({ program }) => !isUtility(program));
  return (
    /\bfetch\(|\bexec\(open/.test(text) || [...text.matchAll(IMPORT)].some(([, name = '']) => !STANDARD.test(name))
  );
}

/** The files that it writes, which are none when it edits files without naming them, or `undefined` when it changes nothing. */
export function writtenBy({ text, inline, throwaway, shell }: Script, { argv }: ShellCommand): string[] | undefined {
  if (shell?.cut) return [];
  if (shell) {
    const edited = shell.commands.flatMap(({ writes }) =>
      writes.filter(({ action, path }) => action === 'edit' || isSourceFile(path)),
    );
    return throwaway && edited.length > 0 ? edited.map(({ path }) => path) : undefined;
  }
  if (!/write|open\(|put_contents|shutil|rename|os\.replace|appendFile/i.test(text)) return undefined;
  const filesIn = (code: string): string[] =>
    [...code.matchAll(QUOTED_FILE)].map(([, path = '']) =>
      path.startsWith('.') && !path.includes('/') ? `*${path}` : path,
    );
  const values = new Map<string, string[]>();
  const resolve = (code: string): string[] => {
    const named = filesIn(code);
    return named.length > 0
      ? named
      : (code
          .match(/\w+/g)
          ?.map((word) => values.get(word))
          .find((paths) => paths?.length) ?? []);
  };
  const paths = new Set<string>();
  let unresolved = false;
  for (const statement of text.split(/[\n;]/)) {
    const [, variable, value] = ASSIGNED.exec(statement) ?? [];
    if (variable && value) values.set(variable, resolve(value));
    const [written, opened, receiver, given] = WRITE.exec(statement) ?? [];
    if (!written) continue;
    const targets = resolve(
      opened ?? receiver ?? (/move|copy|rename|os\./.test(written) ? given : given?.split(', ', 1)[0]) ?? '',
    );
    for (const path of targets) paths.add(path);
    unresolved ||= targets.length === 0;
  }
  const edits = /\.(?:replace(?:All)?|g?subn?)[(!]/.test(text);
  if (unresolved && (inline || edits))
    for (const path of [...filesIn(text), ...argv.slice(1).filter(isSourceFile)]) paths.add(path);
  // A program of the project writes data as its job, so only the sources that it writes count.
  const changed = [...paths].filter((path) => inline || ((edits || throwaway) && isSourceFile(path)));
  return changed.length > 0 || (unresolved && edits && inline) ? changed : undefined;
}

/** What a script shows by driving a browser. One of an earlier turn is known only by its name. */
export function browsing({ words }: Step, script: Script | undefined): Shows[] {
  const drives = script
    ? /playwright|puppeteer|selenium/.test(script.text)
    : /^(?:node|python3?|tsx) \S*(?:drive|shot|browser|playwright|puppeteer)/.test(words);
  if (!drives) return [];
  return /\.(?:click|fill|press|tap)\(/.test(script?.text ?? '') ? ['visit', 'click'] : ['visit'];
}
