import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { MAX_COMMANDS, MAX_LINE_LENGTH, mayWrite, parseCommandLine } from '../../src/shell/index.js';

const commands = (line: string) => parseCommandLine(line).commands;
const last = (line: string) => commands(line).at(-1)!;
const spoken = (line: string) =>
  commands(line)
    .filter((c) => c.program)
    .map((c) => [c.program, ...c.argv].join(' '));

describe('words', () => {
  it.each([
    [`x 'a b' "c d" e\\ f`, ['literal a b', 'literal c d', 'literal e f']],
    [`x *.ts '*.ts' \\*`, ['glob *.ts', 'literal *.ts', 'literal *']],
    [`x ~/a '~/a' $B/c "$(y)"`, ['expansion ~/a', 'literal ~/a', 'expansion $B/c', 'expansion $(y)']],
    ['x a.{ts,js} {1..3}', ['literal a.ts', 'literal a.js', 'expansion {1..3}']],
    ['A=out; B="$A/b c"; x "${B}" $B', ['literal out/b c', 'literal out/b', 'literal c']],
    ['export A=$HOME/x; y $A/z', ['expansion $HOME/x/z']],
    ['A=1 x $A', ['expansion $A']],
    ['(A=1); x $A', ['expansion $A']],
    ['A=1; A=$(y); x $A', ['expansion $A']],
    ['A=1; if y; then A=2; fi; x $A', ['expansion $A']],
    ['A=1; for A in 2; do x $A; done', ['expansion $A']],
  ])('%s', (line, words) => {
    expect(last(line).args.map(({ kind, value }) => `${kind} ${value}`)).toEqual(words);
  });

  it('lists commands wherever they hide, and none that are only text', () => {
    expect(spoken('echo "npm test" # make\ncat <<\'E\'\n$(no)\nE')).toEqual(['echo npm test', 'cat']);
    const line = 'a ${X:-$(b)} $((1+$(c))) > `d` <<E\n$(e)\nE\n[[ -f $(f) ]]; case $(g) in x) h;; esac';
    expect(
      commands(line)
        .map((c) => c.program)
        .join(' '),
    ).toBe('b c d e a f [[ g h');
  });

  it('links the stages of a pipeline', () => {
    const [test, tee, tail] = commands('npm test 2>&1 | tee log | tail -5');
    expect([test!.pipedInto, tee!.pipedInto, tail!.pipedInto]).toEqual([tee, tail, undefined]);
    expect(commands('a && b || c; d | e').map((c) => c.after)).toEqual([undefined, '&&', '||', ';', '|']);
  });
});

describe('folders', () => {
  it.each([
    ['cd a && cd b/../c && x', 'a/c', true],
    ['cd /srv; cd app; x', '/srv/app', true],
    ['(cd a); x', '.', true],
    ['cd a; cd -; x', '.', true],
    ['pushd a; pushd b; popd; x', 'a', true],
    ['cd ~/a && x', '~/a', false],
    ['y && cd a; x', 'a', false],
    ['y && cd a && z && cd ..; x', '.', false],
    ['/usr/bin/cd a; x', '.', true],
    ['y && cd a || x', 'a', false],
    ['y || cd a && x', 'a', false],
    ['cd a; bash -c "cd b; x"', 'a/b', true],
    ['cd a; ssh box x', '.', true],
    ['pnpm -C web exec x', 'web', true],
  ])('%s', (line, cwd, cwdKnown) => expect(last(line)).toMatchObject({ cwd, cwdKnown }));
});

describe('wrappers', () => {
  it.each([
    [`/bin/zsh -lc 'CI=1 jest -i'`, 'zsh'],
    ['sudo -u app env -u X CI=1 timeout -k 5 60 nohup jest -i', 'sudo,env,timeout,nohup'],
    ['time npx --yes jest@29 -i', 'time,npx'],
    ['pnpm --filter web exec jest -i', 'pnpm exec'],
    ['uv run --with x --frozen jest -i', 'uv run'],
    ['mise exec node@22 -- bundle exec jest -i', 'mise exec,bundle exec'],
    ['nix develop .#ci -c jest -i', 'nix'],
    [`ssh -p 22 box 'cd app && ./node_modules/.bin/jest -i'`, 'ssh@box'],
    ['ssh box bash -s <<E\njest -i\nE', 'ssh@box,bash'],
    ['docker exec -it -e A=1 web sh -c "jest -i"', 'docker exec@web,sh'],
    ['docker run --rm -v a:b node:22 jest -i', 'docker run@node:22'],
    ['docker compose -f ci.yml exec -T web jest -i', 'docker compose exec@web'],
    ['docker-compose run --rm web jest -i', 'docker compose run@web'],
    ['kubectl -n prod exec pod -c app -- jest -i', 'kubectl exec@pod'],
    ['powershell.exe -NoProfile -Command "jest -i"', 'powershell'],
  ])('%s', (line, wrappers) => {
    const command = last(line);
    expect(command).toMatchObject({ program: 'jest', argv: ['-i'], statusVisible: true });
    expect(command.wrappers.map(({ name, host }) => (host ? `${name}@${host}` : name)).join()).toBe(wrappers);
  });

  it.each(['command -v jest', 'env', 'bash run.sh', 'docker run -d nginx', 'docker compose up', 'ssh box', 'uv sync'])(
    'leaves %s as it is',
    (line) => expect(spoken(line)).toEqual([line]),
  );

  it('keeps a wrapper whose script is empty', () => expect(spoken(`ssh box ''; ls`)).toEqual(['ssh box ', 'ls']));

  it('knows that a detached container reports nothing', () => {
    expect(last('docker exec -d web jest')).toMatchObject({ background: true, hiddenBy: 'background' });
  });
});

describe('writes', () => {
  it.each([
    ['x > a 2>> b 2>&1 >/dev/null < c', ['write a', 'append b']],
    ['cd src && x | tee -a ../log', ['append log']],
    ['{ x; y; } > a', ['write a']],
    ['cd a; ssh box "x > far" > near', ['write a/near', 'write far']],
    [`sed -n 1p a`, []],
    [`sed -i.bak -e s/a/b/ a b`, ['edit a', 'edit b']],
    [`sed -i '' s/a/b/ a`, ['edit a']],
    [`perl -0pi -e s/a/b/ a`, ['edit a']],
    ['cp -r a b dir', ['write dir/a', 'write dir/b']],
    ['mv a b', ['write b', 'delete a']],
    ['rm -rf -- a; touch b; mkdir -p c', ['delete a', 'touch b', 'touch c']],
    ['curl -sSo page http://a.test', ['write page']],
    ['git -C web checkout HEAD -- a; git restore --staged b; git rm --cached c', ['edit web/a']],
    ['patch -p1 <<E\n--- a/x\n+++ b/x\nE', ['edit x']],
    ['git apply fix.diff; git apply --check fix.diff', ['edit .']],
    [
      "apply_patch <<'E'\n*** Begin Patch\n*** Add File: a\n+x\n*** Delete File: b\n*** End Patch\nE",
      ['write a', 'delete b'],
    ],
    ['ls | xargs sed -i s/a/b/', ['edit $@']],
    ['find . -name x -exec rm {} +', ['delete {}']],
    ["@'\nit's\n'@ | Set-Content -Encoding utf8 src\\a.ts", ['write src/a.ts']],
  ])('%s', (line, writes) => {
    expect(commands(line).flatMap((c) => c.writes.map(({ action, path }) => `${action} ${path}`))).toEqual(writes);
  });

  it.each(["cat > a <<'E'\nhi\nE", 'cat <<-E | tee a\n\thi\n\tE', 'echo hi > a'])('keeps the text of %s', (line) => {
    expect(last(line).writes[0]!.text!.trim()).toBe('hi');
  });
});

describe('PowerShell', () => {
  it.each([
    [`$env:CI = '1'; npm test 2>$null | Select-Object -Last 5`, ['npm test', 'Select-Object -Last 5']],
    ['& "C:\\Program Files\\Python\\python.exe" -m pytest tests\\unit', ['python -m pytest tests/unit']],
    ['Set-Location C:\\app; .\\gradlew.bat test', ['Set-Location C:/app', 'gradlew test']],
    ['$out = dotnet test', ['dotnet test']],
  ])('%s', (line, expected) => {
    expect(spoken(line)).toEqual(expected);
    expect(parseCommandLine(line)).toMatchObject({ parsed: true });
    expect(parseCommandLine(line).features).toContain('powershell');
  });
});

describe('limits', () => {
  it('reads a line at each limit, and none past it', () => {
    expect(parseCommandLine('a'.repeat(MAX_LINE_LENGTH)).parsed).toBe(true);
    expect(parseCommandLine('a'.repeat(MAX_LINE_LENGTH + 1)).problem).toMatch(/longer than/);
    expect(parseCommandLine('a;'.repeat(MAX_COMMANDS)).parsed).toBe(true);
    expect(parseCommandLine('a;'.repeat(MAX_COMMANDS + 1)).problem).toMatch(/more than/);
  });

  it.each(['$(', '"$(', '(', '{ ', 'if ', 'sudo ', 'eval ', 'a|'])('gives up on a long run of %s', (piece) => {
    expect(parseCommandLine(`${piece.repeat(20_000)}x`).parsed).toBe(false);
  });

  it('gives up on functions that multiply', () => {
    const doubling = Array.from({ length: 12 }, (_, n) => `f${n}() { f${n + 1}; f${n + 1}; f${n + 1}; }`).join('\n');
    expect(parseCommandLine(`${doubling}\nf0`).parsed).toBe(false);
  });

  it('reads any mix of syntax without a fault of its own', () => {
    const pieces =
      'a|cd|bash -c|ssh|sed -i|mv|A=1|$A|"|\'|`|$(|(|)|{|}|;|&&|&|>|<<E|E|\n|\\|if|then|fi|f()|f|[[|]]|*|Get-Item'.split(
        '|',
      );
    const lines = fc.array(fc.constantFrom(...pieces, '|', '||', ' ', ' ', ' '), { maxLength: 30, size: 'max' });
    fc.assert(
      fc.property(lines, fc.constantFrom('', ' '), (parts, gap) => {
        const line = parseCommandLine(parts.join(gap));
        expect(line.problem).not.toBe('the parser gave up on it');
        expect(line.parsed || line.commands.every((command) => !command.statusVisible)).toBe(true);
      }),
      { seed: 1, numRuns: 2000 },
    );
  });
});

it('a line that is not parsed for its writes has none', () => {
  const word = fc.constantFrom(
    ...'cp /bin/RM mv.exe sed tee git rm ls npx sudo env -S -Scp -i -c bash find -exec a.ts out && | ; > $X'.split(' '),
  );
  const lines = fc.sample(fc.array(word, { minLength: 1, maxLength: 5 }), { seed: 1, numRuns: 3000 });
  const skipped = lines.map((words) => words.join(' ')).filter((line) => !mayWrite(line));
  expect(skipped.length).toBeGreaterThan(300);
  expect(skipped.filter((line) => commands(line).some(({ writes }) => writes.length > 0))).toEqual([]);
});
