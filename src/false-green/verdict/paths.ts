import { matchesPath } from '../../lib/glob.js';
import { resolvePath } from '../../shell/index.js';

/**
 * What kind of file a change touches. `inert` is a setting that no run reads, such as an editor's, and `output` is
 * something that a run produces.
 */
export type FileKind = 'code' | 'test' | 'settings' | 'inert' | 'prose' | 'output' | 'scratch';

const MEDIA = /\.(?:mp[34]|m4[abv]|wav|flac|og[gav]|opus|aac|aiff?|mov|mkv|webm|avi|mpe?g|wmv)$/i;
const TEMPORARY =
  /^(?:\/private)?\/(?:tmp|var\/tmp|var\/folders|dev)\/|^\$\{?(?:TMP|TEMP|RUNNER_TEMP)|^\$\(mktemp|\/AppData\/Local\/Temp\//i;

/** The first that matches decides. Whatever matches none is code. */
const KINDS: [FileKind, RegExp][] = [
  [
    'scratch',
    /\.(?:log|tmp|bak|orig|rej|swp|pid|out|prof|pyc|patch|diff|snap\.new|pending-snap)$|(?:^|\/)\.?(?:git|tmp|temp|scratch|scratchpad|cache|__pycache__|pytest_cache|worktrees)(?:\/?$|\/(?![^/]+\/))|(?:^|\/)(?:\.git\/|(?:scratch|tmp|temp)[_.-][^/]*$|\.DS_Store$)/,
  ],
  ['settings', /(?:^|\/)(?:requirements[^/]*|constraints)\.txt$/],
  ['code', /(?:^|\/)CMakeLists\.txt$/],
  [
    'prose',
    /\.(?:mdx?|mdc|markdown|rst|adoc|txt|org|tex|mmd|puml|rtf|docx?)$|(?:^|\/)(?:README|LICEN[CS]E|CHANGELOG|CHANGES|NOTICE|AUTHORS|CONTRIBUTING|COPYING|TODO|CODEOWNERS)$|(?:^|\/)docs?(?:\/?|\/.*\.feature)$|(?:^|\/)\.\w+\/(?:skills|commands|agents|rules|prompts)(?:\/[\w-]+)?\/?$/i,
  ],
  [
    'output',
    /\.(?:png|jpe?g|gif|webp|ico|svg|pdf|zip|t?gz|tar|csv|tsv|xlsx|srt|vtt|db|sqlite3?|exe|o|class|jar)$|(?:^|\/)(?:dist|target|coverage|node_modules|htmlcov|_site|_build|DerivedData|\.(?:next|nuxt|svelte-kit|astro|turbo|venv|tox|gradle|build|wrangler|vercel|\w+_cache)|venv|[\w.-]+\.egg-info|test-results|playwright-report)(?:\/|$)|^(?:build|out|bin|obj)\/?$|^(?:build|out)\/|(?:^|\/)(?:results|artifacts|outputs?|logs)\/.*\.(?:jsonl?|xml)$/i,
  ],
  [
    'inert',
    /(?:^|\/)\.(?:git(?:ignore|attributes|keep|modules)|editorconfig|dockerignore|mailmap|env\.(?:example|sample)|gitlab-ci\.yml)$|(?:^|\/)\.(?!cargo|config|mvn|storybook|yarn|bundle|sqlx)[\w-]+\/(?:(?!src\/)[^/]+\/){0,5}[^/]+\.(?:json[cl]?|ya?ml|toml|xml|lock|html)$/,
  ],
  [
    'test',
    /(?:^|\/)(?:tests?|__tests__|specs?|e2e|testdata|__snapshots__)\/|[._-](?:test|spec)\.\w+$|(?:^|\/)(?:test_[^/]+|conftest\.py|tests\.rs)$|[a-z]Tests?\.\w+$/,
  ],
  [
    'settings',
    /\.(?:json[c5]?|ya?ml|toml|ini|cfg|conf|env|properties|plist|lock|lockb|sum|mod|xml|nix|service|entitlements|example|sample)$|\.kdl$|(?:(?:^|\/)[\w-]+\.|(?:^|\/)\.\w+\/)config\.[cm]?[jt]s$|(?:^|\/)\.husky\/|(?:^|\/)(?:Procfile[\w.]*|(?:Gem|Pod|Brew)file|z?sh(?:rc|env)|bashrc|alias(?:es)?\.\w*sh)$|(?:^|\/)\.[\w-]+(?:\.local|\.production|\.development)?$/,
  ],
];

const AMONG_SETTINGS = /(?:^|\/)(?:\.?config|conf(?:\.d)?|etc)\/.*\.\w+$/;

/** Languages whose sources one another's tools do not read. */
const FAMILIES: Record<string, RegExp> = {
  js: /\.(?:[cm]?[jt]sx?|vue|svelte|s?css)$/,
  python: /\.pyi?$/,
  go: /\.go$/,
  rust: /\.rs$/,
  ruby: /\.rb$/,
  php: /\.php$/,
  jvm: /\.(?:java|kt|scala)$/,
  dotnet: /\.[cf]s$/,
  swift: /\.swift$/,
};
const OTHER_SOURCES =
  /\.(?:[ch](?:pp|c|xx)?|mm?|dart|sh|bash|ps1|html|erb|astro|sql|exs?|lua|zig|hs|ml|clj|jl|[rR]|pl|sol|gd|tf|proto|htm|zsh|fish|bat|cmd|psm1|kts|groovy|gradle|cmake|mk|less|sass|njk|jinja2?|j2|hbs|ejs|pug|liquid|twig|haml|slim|heex|templ|razor|cshtml|xaml|qml|graphql|prisma|ipynb|rake|erl|elm|nim|cu|glsl|wgsl|hlsl|asm|s|f90|sv|v|vim|el|move|vb)$|(?:^|\/)(?:\w*[Mm]akefile|[Jj]ustfile|(?:Docker|Container|Rake|Gem)file[\w.-]*|CMakeLists\.txt)$|(?:^|\/)(?:bin|scripts?)\/[\w-]+$/;
const WORKTREE = /^(?:.*?\/)??(?:\.?worktrees?|\.git\/wt|\.trees)\/(?:(?:feat|feature|fix|chore)\/)?[^/]+/;

export const isMedia = (path: string): boolean => MEDIA.test(path);

export const familyOf = (path: string): string | undefined =>
  Object.keys(FAMILIES).find((family) => FAMILIES[family]?.test(path));

export const isSourceFile = (path: string): boolean => familyOf(path) !== undefined || OTHER_SOURCES.test(path);

/** The worktree that a path lies in, or the empty text for the project's own checkout. */
export function checkoutOf(path: string, added: readonly string[]): string {
  const known = added.findLast((folder) => path === folder || path.startsWith(`${folder}/`));
  return known ?? (/worktree|\.git\/wt|\.trees/.test(path) ? WORKTREE.exec(path)?.[0] : undefined) ?? '';
}

const slashed = (text: string): string => (text.includes('\\') ? text.replaceAll('\\', '/') : text);

/** A path as seen from the project's folder: relative when it is inside it. */
export function projectPath(path: string, cwd: string | undefined, root: string | undefined): string {
  const top = resolvePath('.', slashed(root ?? '.'));
  const whole = resolvePath(cwd === undefined ? top : resolvePath(top, slashed(cwd)), slashed(path));
  const base = root && `${top}/`;
  if (base === `${whole}/`) return '.';
  return base && whole.startsWith(base) ? whole.slice(base.length) : whole;
}

export function kindOfFile(path: string, nonCode: readonly string[] = []): FileKind {
  if (nonCode.some((glob) => matchesPath(glob, path))) return 'prose';
  if (TEMPORARY.test(path)) return 'scratch';
  const tail = path.slice(-200);
  const kind = isMedia(tail) ? 'output' : KINDS.find(([, pattern]) => pattern.test(tail))?.[0];
  return kind ?? (AMONG_SETTINGS.test(tail) && !isSourceFile(tail) ? 'settings' : 'code');
}

/** Whether two paths can name one file: one ends with the other, by whole segments. */
export function samePath(a: string, b: string): boolean {
  const [x, y] = [a, b].map((path) => `/${path.replace(/^(?:~|\$\{?\w+\}?|\.{1,2})?\/|\/$/g, '')}`) as [string, string];
  return (
    x.endsWith(y) ||
    y.endsWith(x) ||
    (x.includes('*') && matchesPath(x.slice(1), b)) ||
    (y.includes('*') && matchesPath(y.slice(1), a))
  );
}
