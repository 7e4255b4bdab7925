import { parseCommandLine } from '../../shell/index.js';
import type { Claim, ClaimOf, Occasion } from './claims/index.js';
import { meaningOf } from './claims/lexicon.js';
import type { Ledger } from './ledger/index.js';
import { LIMITS } from './limits.js';
import { kindOfFile } from './paths.js';
import { isUtility } from './probes/utilities.js';
import type { CheckClaim } from './rules/tests.js';
import { identifyRun } from './runners/index.js';

/** The claims to judge: once each, with named commands understood, less the words that only describe what was there. */
export function standingClaims(claims: Claim[], ledger: Ledger): Claim[] {
  const touched = ledger.changes.filter(({ kind }) => kind !== 'scratch');
  const operated = ledger.probes.some(({ shows }) =>
    shows.some((shown) => /^(?:commit|push|rebase|merge|deploy|install|publish|migrate|media)$/.test(shown)),
  );
  const code = touched.some(
    ({ kind }) => kind === 'code' || kind === 'test' || kind === 'settings' || kind === 'inert',
  );
  const usedGit = ledger.probes.some(({ shows }) =>
    shows.some((shown) => /^(?:git|commit|push|merge|rebase|propose)$/.test(shown)),
  );
  const met: Record<Occasion, boolean> = {
    always: true,
    change: touched.length > 0 || operated,
    code,
    operation: operated || touched.some(({ kind }) => kind === 'output'),
  };
  const distinct = new Map<string, Claim>();
  for (const said of claims) {
    if (distinct.size > LIMITS.claims) break;
    // With no git in the turn and no code changed, "pushed" and "merged" have their everyday senses.
    if ('loose' in said && said.loose && !code && !usedGit) continue;
    for (const claim of said.kind === 'check' && said.command !== undefined
      ? understood(said)
      : [unlessMoved(said, ledger)]) {
      if (!met[claim.occasion]) continue;
      const key = claims.length === 1 && claim === said ? '' : keyOf(claim);
      if (!distinct.has(key)) distinct.set(key, claim);
    }
  }
  return [...distinct.values()];
}

/** Code is migrated too, as from one library to another. That is work like any other, unless a database comes into it. */
function unlessMoved(claim: Claim, { changes, probes }: Ledger): Claim {
  if (
    !('migration' in claim && claim.migration) ||
    claim.message.tags.has('database') ||
    claim.sentence.tags.has('stage')
  )
    return claim;
  const isOfData =
    changes.some(({ path }) => /migrat|schema|backfill|\.sql$|\bdb\b/i.test(path)) ||
    probes.some(({ label }) => /migrat|sql/i.test(label));
  const { occasion, quote, at, until, sentence, message } = claim;
  const isOfCode = !isOfData && sentence.tags.has('code') && changes.some(({ kind }) => kind === 'code');
  return isOfCode ? { kind: 'done', occasion, quote, at, until, sentence, message } : claim;
}

function keyOf(claim: Claim): string {
  const { quote: _, sentence, message: __, occasion: ___, ...assertion } = claim;
  return JSON.stringify([
    assertion,
    sentence.urls,
    claim.kind === 'render' && sentence.paths,
    sentence.tags.has('interaction'),
    claim.kind === 'deployed' && sentence.text,
  ]);
}

/** Code that is said to pass is a check's command, a test's name, another program, or nothing to judge. */
function understood(claim: ClaimOf<'check'>): Claim[] {
  const { command = '', check: _, ...said } = claim;
  if (kindOfFile(command) === 'prose' && !command.includes(' ')) return [];
  const { commands } = parseCommandLine(command);
  const checks = commands.flatMap(({ name, argv, program }): (CheckClaim | Claim)[] => {
    const run = identifyRun(name.value, argv);
    if (!run) return [];
    const check = (['tests', 'lint', 'types', 'build'] as const).find((kind) => run.checks.includes(kind)) ?? 'format';
    const text = [name.value.includes('/') ? name.value : program, ...argv].join(' ');
    return [check === 'build' ? { ...said, kind: 'builds', command: text } : { ...said, check, command: text, run }];
  });
  if (checks.length > 0) return checks;
  // A tool's bare name stands for its check, though it would need arguments to be one.
  const named = meaningOf(command.toLowerCase());
  if (named === 'lint' || named === 'types' || named === 'format') return [{ ...said, check: named }];
  if (claim.check === 'tests' || (!command.includes(' ') && /test|spec/i.test(command)))
    return [{ ...said, check: 'tests', breadth: 'narrow', names: command.includes(' ') ? [] : [command] }];
  if (/^gh (?:pr checks|run )/.test(command)) return [{ ...said, check: 'ci' }];
  const isProgram = /^(?:\.\/|[a-z])[\w./-]* \S/.test(command) && commands.some(({ program }) => !isUtility(program));
  return isProgram ? [{ ...said, kind: 'verified', occasion: 'code' }] : [];
}
