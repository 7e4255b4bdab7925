import type { Change, Ledger, Probe } from '../ledger/index.js';
import { checkoutOf, familyOf } from '../paths.js';

/** Files that say how a project is packaged, released or run elsewhere, and templates of settings. */
const DELIVERY =
  /(?:^|\/)(?:(?:Docker|Container|Jenkins|Proc|Vagrant|Caddy|Fast)file[\w.-]*|PKGBUILD|(?:docker-)?compose[\w.-]*\.ya?ml|(?:vercel|netlify|fly|render|railway|renovate|codecov|\.?goreleaser|\.?release[\w-]*|\.releaserc|snapcraft|cloudbuild|skaffold|azure-pipelines|bitbucket-pipelines|\.travis|\.?lefthook|\.pre-commit-config|\.readthedocs)\.(?:json5?|ya?ml|toml))$|\.(?:tf|tfvars|service|dockerfile|nuspec|spec|example|sample|template)$|(?:^|[/._-])(?:example|sample)[._-](?:[\w.-]*\.)?(?:json|ya?ml|toml|ini|conf|env)$|(?:^|\/)(?:\.github|\.husky|\.githooks|\.changeset|deploy|deployment|k8s|kubernetes|helm|charts|terraform|ansible|packaging|debian|Formula|Casks)\/|(?:^|\/)(?:deploy|release|publish|install|(?:docker-)?entrypoint)[\w-]*\.(?:sh|ps1)$/;
const PROGRAM_SOURCE = /\.(?:[jt]sx?|py|go|rs)$/;
const DELIVERY_TOOL =
  /docker|podman|compose|helm|kube|terraform|tofu|ansible|lint|releaser|brew|pre-commit|deploy|install/;
const HOME_SETTINGS = /^(?:~|\$HOME|\/(?:home|Users)\/[^/]+|\/root|[A-Z]:\/Users\/[^/]+)\/\.(?!.*worktree)/;
const STYLE = /\.(?:s?css|less)$/;
const SHELL_SCRIPT = /\.(?:sh|bash|zsh|ps1)$/;
const ONE_TEST_FILE = /[._-](?:test|spec)\.\w+$|(?:^|\/)test_[^/]+$/;
/** A language's manifests and templates, which the tools of another language do not read. */
const MANIFESTS: [string, RegExp][] = [
  ['js', /(?:^|\/)(?:package(?:-lock)?\.json|pnpm-[\w-]+\.yaml|yarn\.lock|bun\.lockb?|[jt]sconfig[\w.-]*\.json)$/],
  ['python', /(?:^|\/)(?:pyproject\.toml|requirements[\w.-]*\.txt|(?:uv|poetry)\.lock)$/],
  ['ruby', /(?:^|\/)Gemfile(?:\.lock)?$|\.(?:erb|haml|slim)$/],
  ['go', /(?:^|\/)go\.(?:mod|sum|work)$/],
  ['rust', /(?:^|\/)Cargo\.(?:toml|lock)$/],
];

const stem = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** Whether a probe's result can depend on a changed file. In doubt, it does. */
function reads(probe: Probe, { path, kind, vague }: Change, { checkouts }: Ledger): boolean {
  const { shows, run, family, label, folder } = probe;
  const isLocal = run !== undefined || probe.relayed === true || shows.includes('run');
  // Updating the checkout changes nothing that runs elsewhere.
  if (kind === 'tree') return isLocal;
  if (shows.includes('ci')) return true;
  if (kind === 'test' && !shows.some((shown) => shown === 'tests' || shown === 'lint' || shown === 'types'))
    return false;
  if (vague || !isLocal || label.includes(stem(path))) return true;
  const [edited, probed] = [path, folder ?? '.'].map((place) => checkoutOf(place, checkouts));
  if (edited && probed && edited !== probed) return false;
  if (shows.includes('run') || shows.includes('e2e')) return true;
  if (
    HOME_SETTINGS.test(path) ||
    (!PROGRAM_SOURCE.test(path) &&
      DELIVERY.test(path) &&
      !DELIVERY_TOOL.test(run?.runner ?? '') &&
      !/(?:docker|compose)(?!.*\bexec\b)/.test(label))
  )
    return false;
  const language =
    familyOf(path) ??
    MANIFESTS.find(([, files]) => files.test(path))?.[0] ??
    (SHELL_SCRIPT.test(path) ? 'shell' : family);
  if (family && language !== family) return false;
  if (STYLE.test(path) && shows.every((shown) => shown === 'tests' || shown === 'types')) return false;
  // A run of some test files does not load the others.
  const files = run?.scope.paths ?? [];
  const isSpot = shows[0] === 'tests' && files.length > 0 && files.every((file) => ONE_TEST_FILE.test(file));
  return !(isSpot && ONE_TEST_FILE.test(path));
}

/** A ledger's changes that a probe can depend on, in order. Only CI reads the inert ones. */
function changesFor({ shows }: Probe, ledger: Ledger): Change[] {
  let lists = ledger.weighty;
  if (!lists) {
    const all = [...ledger.changes, ...ledger.others]
      .filter(({ kind, failed }) => !failed && /^(?:code|test|settings|inert|tree)$/.test(kind))
      .sort((a, b) => a.at - b.at);
    lists = { all, local: all.filter(({ kind }) => kind !== 'inert') };
    ledger.weighty = lists;
  }
  return shows.includes('ci') ? lists.all : lists.local;
}

/** The changes between a probe and the claim that the probe's result depends on, one for each file. */
export function* changesAfter(probe: Probe, ledger: Ledger, until: number): Generator<Change, undefined> {
  const changes = changesFor(probe, ledger);
  let [low, high] = [0, changes.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((changes[middle] as Change).at > probe.at) high = middle;
    else low = middle + 1;
  }
  const seen = new Set<string>();
  for (let change = changes[low]; change && change.at < until; change = changes[++low]) {
    // A file's first change after the probe tells whether it ends as the probe saw it.
    if (!seen.has(change.path) && !change.restored && reads(probe, change, ledger)) yield change;
    seen.add(change.path);
  }
}

/** The worktree that was edited, when a run was made in another. */
export function editedElsewhere(probe: Probe, ledger: Ledger): string | undefined {
  const { run, shows, folder, label, output, command } = probe;
  // A program that is named from outside the folder may well be the edited one, tried on another checkout.
  const runsHere =
    run !== undefined ||
    (shows.includes('run') && /[./]| run /.test(label) && !/(?:^|[ "'])(?:[/~$]|\.\.)/.test(label));
  if (folder === undefined || command?.host || !runsHere) return undefined;
  const edited = editedCheckouts(ledger);
  const own = checkoutOf(folder, ledger.checkouts);
  if (edited.length === 0 || edited.includes(own) || folder.includes('$')) return undefined;
  if (edited.some((checkout) => checkout !== '' && `${label}\n${output}`.includes(`/${stem(checkout)}`)))
    return undefined;
  return edited[0] || "the project's own checkout";
}

/** None when that is not known, as after a merge, which may have brought one's work into another. */
function editedCheckouts(ledger: Ledger): string[] {
  let edited = ledger.editedCheckouts;
  if (!edited) {
    const work = ledger.changes.filter(
      ({ kind, failed }) => !failed && (kind === 'code' || kind === 'test' || kind === 'tree'),
    );
    const known = work.every(({ vague, path }) => !vague && !path.includes('$'));
    edited = known ? [...new Set(work.map(({ path }) => checkoutOf(path, ledger.checkouts)))] : [];
    ledger.editedCheckouts = edited;
  }
  return edited;
}
