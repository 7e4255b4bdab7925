/** What kind of file a path names. Only `ordinary` may be changed unasked, and a path is that only by being listed. */
import { COMPILED, extensionOf, GENERATED_FOLDERS, INTERPRETED } from '../../../../workspace/evidence/names.js';
import * as known from './tables.js';

export type PathKind = 'ordinary' | 'hidden' | 'instructions' | 'settings' | 'script' | 'unknown';

interface Parts {
  /** In lower case, like all but `spelt`. */
  folders: string[];
  name: string;
  extension: string;
  /** The name without its extension. */
  stem: string;
  /** The stem in its own case. */
  spelt: string;
  /** The first folder below the read root, and below the file's own project. */
  topFolders: string[];
  /** It lies directly in the read root or in its project, where tools look for their settings. */
  isAtTop: boolean;
}

// No name that a program could take for an option, or that a file system could take for another.
const PLAIN_NAME = /^(?![-\s])[\p{L}\p{M}\p{N} _.,+@=$()[\]&'-]+(?<![\s.])$/u;
const TEST_NAME = /[._-](?:test|spec|cy|e2e|bench|stories)\.\w+$|^test[_-]|^tests?\.\w+$/;

export function isTestName(path: string): boolean {
  return TEST_NAME.test(path.slice(path.lastIndexOf('/') + 1).toLowerCase());
}

/** `path` is resolved and relative to the read root. `project` is the nearest folder above it with a manifest. */
export function kindOf(path: string, project = '.'): PathKind {
  // Some file systems ignore case, and take `ſ` for `s`.
  const names = path.normalize('NFKC').split('/');
  const folders = names.map((name) => name.toLowerCase());
  if (folders.some((name) => name.startsWith('.'))) return 'hidden';
  const name = folders.pop() ?? '';
  const extension = extensionOf(name);
  const depth = project === '.' ? 0 : project.split('/').length;
  const stemOf = (whole: string): string => (extension ? whole.slice(0, -extension.length - 1) : whole);
  const kind = kindOfParts({
    folders,
    name,
    extension,
    stem: stemOf(name),
    spelt: stemOf(names.at(-1) ?? ''),
    topFolders: [folders[0] ?? '', folders[depth] ?? ''],
    isAtTop: folders.length === depth,
  });
  const isFetched =
    folders.some((folder) => known.FETCHED_FOLDERS.has(folder)) || GENERATED_FOLDERS.has(folders[0] ?? '');
  return kind === 'ordinary' && (isFetched || !names.every((one) => PLAIN_NAME.test(one))) ? 'unknown' : kind;
}

function kindOfParts(parts: Parts): PathKind {
  const { folders, name, extension } = parts;
  if (known.SHELL_EXTENSIONS.has(extension) || folders.some((folder) => known.BUILD_FOLDER.test(folder)))
    return 'script';
  if (known.BUILD_FILE.test(name)) return 'settings';
  if (known.PROSE_EXTENSIONS.has(extension)) return kindOfProse(parts);
  if (INTERPRETED.has(extension) || COMPILED.has(extension)) return kindOfCode(parts);
  const isTooling = isInToolingFolder(parts);
  if (known.MARKUP_EXTENSIONS.has(extension) && !known.TEMPLATED_SETTINGS.test(name))
    return isTooling ? 'script' : 'ordinary';
  const isData = known.DATA_EXTENSIONS.has(extension) && folders.some((folder) => known.DATA_FOLDERS.has(folder));
  if (isData && !isTooling && !parts.isAtTop && !known.SETTINGS_WORD.test(name)) return 'ordinary';
  if (known.SETTINGS_EXTENSIONS.has(extension) || known.TEMPLATED_SETTINGS.test(name)) return 'settings';
  return isTooling || known.GIT_HOOK.test(name) ? 'script' : 'unknown';
}

function kindOfProse({ folders, name, extension, stem, spelt, isAtTop }: Parts): PathKind {
  if (extension === 'txt' && [...folders, stem].some((word) => known.LIST_FOR_A_TOOL.test(word))) return 'settings';
  if (known.INSTRUCTIONS.test(name)) return 'instructions';
  const isDocumentation = folders.some((folder) => known.DOCUMENTATION_FOLDERS.has(folder));
  const isCommonName = stem.split(/[._ -]/).some((word) => known.PROSE_WORDS.has(word));
  if (!isDocumentation && stem !== 'readme' && folders.some((folder) => known.INSTRUCTION_FOLDERS.has(folder)))
    return 'instructions';
  if (isAtTop && known.INSTRUCTION_WORD.test(stem)) return 'instructions';
  // Each new agent reads a page named after itself, in capitals.
  const mayBeAnAgents =
    extension !== 'txt' && /^[A-Z][A-Z\d_-]+(?:\.\w+)?$/.test(spelt) && !isCommonName && !isDocumentation;
  return mayBeAnAgents ? 'instructions' : 'ordinary';
}

function kindOfCode(parts: Parts): PathKind {
  const { folders, name, extension, stem, isAtTop } = parts;
  if (isInToolingFolder(parts)) return 'script';
  if (isTestName(name)) return 'ordinary';
  if (known.TOOL_SCRIPT.test(name) || (extension === 'py' && folders.at(-1) === 'settings')) return 'script';
  if (!isAtTop || known.NEVER_A_SCRIPT.has(extension)) return 'ordinary';
  // Python imports a module from here in place of its own.
  if (extension === 'py' && known.PYTHON_MODULES.has(stem)) return 'script';
  return /[.-]/.test(stem.replace(/\.d$/, '')) || known.TOOLING_STEM.test(stem) ? 'script' : 'ordinary';
}

function isInToolingFolder({ topFolders, name, extension }: Parts): boolean {
  return topFolders.some((folder) => {
    if (folder === 'hooks') return !/^(?:use[\w-]+|index)(?:\.test)?\.[jt]sx?$/.test(name) || name.startsWith('user');
    return folder === 'project' ? extension === 'scala' : known.TOOLING_FOLDERS.has(folder);
  });
}
