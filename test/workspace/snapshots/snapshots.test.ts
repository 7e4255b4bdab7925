import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { readState, statsOf } from '../../../src/workspace/snapshots/content.js';
import { budgetOf, loadSnapshot, textsOf } from '../../../src/workspace/snapshots/index.js';
import { prune, shelfOf } from '../../../src/workspace/snapshots/shelf.js';
import { commitAll, git, initRepository, scratchFolder, writeFiles } from '../../support/folders.js';
import { contentsOf, watching } from './support.js';

function repository(files = { 'a.js': 'one\n', 'src/b.js': 'two\n' }, ...flags) {
  const root = scratchFolder(files);
  initRepository(root, ...flags);
  return root;
}

describe('a snapshot sees an edit, its reversal and no change in a commit', () => {
  const after = (line) => () => {
    const root = repository();
    for (const each of line.split('; ')) git(root, ...each.split(' '));
    return root;
  };
  it.each(
    Object.entries({
      'before the first commit'() {
        const root = scratchFolder({ 'src/b.js': 'two\n' });
        git(root, 'init', '--quiet');
        return root;
      },
      'in a linked worktree'() {
        const linked = join(scratchFolder(), 'linked');
        git(repository(), 'worktree', 'add', '--quiet', linked);
        return linked;
      },
      'in a shared clone'() {
        const clone = join(scratchFolder(), 'clone');
        git(repository(), 'clone', '--quiet', '--shared', '.', clone);
        return clone;
      },
      'with SHA-256 objects': () => repository(undefined, '--object-format=sha256'),
      'with a split index': after('update-index --split-index'),
      'in a sparse checkout': after('sparse-checkout set --sparse-index src'),
      'of an assume-unchanged file': after('update-index --assume-unchanged src/b.js'),
      'of a skip-worktree file': after('update-index --skip-worktree src/b.js'),
      'where git is told not to trust ctime': after('config core.trustctime false; config core.checkStat minimal'),
    }),
  )('%s', async (_, make) => {
    const root = make();
    const { changed, between, taken } = await watching(root);
    writeFiles(root, { 'src/b.js': 'owt\n' });
    expect(await changed()).toEqual(['src/b.js']);
    commitAll(root);
    expect(await changed()).toEqual([]);
    writeFiles(root, { 'src/b.js': 'two\n' });
    expect(await changed()).toEqual(['src/b.js']);
    expect(await between(taken[0], taken.at(-1))).toEqual([]);
  });
});

it('looks into submodules and nested repositories, but not into a nested worktree', async () => {
  const root = repository();
  git(root, '-c', 'protocol.file.allow=always', 'submodule', 'add', '--quiet', repository(), 'vendor/lib');
  commitAll(root);
  writeFiles(root, { 'inner/c.js': 'one\n' });
  initRepository(join(root, 'inner'));
  git(root, 'worktree', 'add', '--quiet', 'trees/other');
  const { changed, take } = await watching(root);
  writeFiles(root, { 'vendor/lib/a.js': 'new\n', 'inner/c.js': 'new\n', 'trees/other/a.js': 'new\n' });
  expect(await changed()).toEqual(['inner/c.js', 'vendor/lib/a.js']);
  commitAll(join(root, 'vendor/lib'));
  expect(await changed()).toEqual([]);
  git(join(root, 'vendor/lib'), 'checkout', '--quiet', 'HEAD~');
  expect(await changed()).toEqual(['vendor/lib/a.js']);
  expect((await take({ withUnseen: true })).unseen).toEqual(['trees/other/']);
});

it('follows a rebase through its conflict', async () => {
  const root = repository();
  git(root, 'branch', 'topic');
  writeFiles(root, { 'a.js': 'main\n', 'new.js': 'main\n' });
  commitAll(root);
  git(root, 'checkout', '--quiet', 'topic');
  writeFiles(root, { 'a.js': 'topic\n' });
  commitAll(root);
  const { changed, between, taken } = await watching(root);
  expect(() => git(root, 'rebase', 'main')).toThrow();
  expect(await changed()).toEqual(['a.js', 'new.js']);
  writeFiles(root, { 'a.js': 'both\n' });
  expect(await changed()).toEqual(['a.js']);
  git(root, 'rebase', '--abort');
  await changed();
  expect(await between(taken[0], taken.at(-1))).toEqual([]);
});

it('takes neither a commit of CRLF text nor a new ignore rule for an edit', async () => {
  const root = repository({ '.gitattributes': '* text=auto\n', 'a.js': 'one\r\n' });
  const { changed, take } = await watching(root);
  writeFiles(root, { 'a.js': 'three\r\n', 'out.db': 'data' });
  expect(await changed()).toEqual(['a.js', 'out.db']);
  writeFiles(root, { '.git/info/exclude': 'out.db\n' });
  git(root, 'commit', '--quiet', '--all', '--message', 'Edit');
  expect(await changed()).toEqual([]);
  expect((await take({ withUnseen: true })).unseen).toEqual(['out.db']);
});

it('runs no program that the repository names', async () => {
  const root = repository({ '.gitattributes': '* filter=spy diff=spy\n', 'a.js': 'one\n' });
  const marks = scratchFolder();
  writeFiles(root, { '.git/hooks/post-index-change': `#!/bin/sh\ntouch ${marks}/ran\ncat\n` });
  const spy = join(root, '.git/hooks/post-index-change');
  chmodSync(spy, 0o755);
  const { data, taken, take, between } = await watching(root);
  writeFiles(root, { 'b.js': 'new\n' });
  git(root, '-c', 'core.hooksPath=none', 'add', 'b.js');
  git(root, '-c', 'core.hooksPath=none', 'commit', '--quiet', '--message', 'Add');
  for (const key of ['filter.spy.clean', 'filter.spy.smudge', 'diff.spy.textconv', 'core.fsmonitor', 'core.pager'])
    git(root, 'config', key, spy);
  writeFiles(root, { 'a.js': 'two\n' });
  const later = await take();
  const texts = await textsOf(data, later.snapshot, await between(taken[0], later), budgetOf(60));
  expect(Object.values(texts).sort()).toEqual(['new\n', 'one\n', 'two\n']);
  expect(readdirSync(marks)).toEqual([]);
});

it('compares secret, large and binary files by digest, and copies none', async () => {
  const files = (word) => ({ '.env': `KEY=${word}`, 'big.txt': word.repeat(200_000), 'a.bin': `\0${word}` });
  const root = repository(files('old'));
  const { data, taken, take, between } = await watching(root);
  writeFiles(root, files('new'));
  const differences = await between(taken[0], await take());
  expect(differences.map(({ path }) => path)).toEqual(['.env', 'a.bin', 'big.txt']);
  expect(await textsOf(data, taken[1].snapshot, differences, budgetOf(60))).toEqual({});
  expect(existsSync(shelfOf(data, 'texts'))).toBe(false);
});

it('leaves out a data folder that lies in the work tree', async () => {
  const root = repository();
  const { changed } = await watching(root, join(root, 'data'));
  expect(await changed()).toEqual([]);
});

describe('bad input', () => {
  it('marks a FIFO, a 5 GB file and a name that is not UTF-8 as unread, and reads the rest', async () => {
    const root = repository();
    rmSync(join(root, 'a.js'));
    execFileSync('mkfifo', [join(root, 'a.js')]);
    writeFiles(root, { 'huge.dat': '', 'src/b.js': 'new\n' });
    truncateSync(join(root, 'huge.dat'), 5e9);
    writeFileSync(Buffer.concat([Buffer.from(`${root}/caf`), Buffer.of(0xe9)]), 'x');
    const { taken } = await watching(root);
    expect(Object.fromEntries([...taken[0].snapshot.files].map(([path, { unread }]) => [path, unread]))).toEqual({
      'a.js': 'is not a regular file',
      'huge.dat': 'is larger than 256 MiB',
      'caf\ufffd': 'has a name that is not UTF-8',
      'src/b.js': undefined,
    });
  });

  it.each([
    ['vanished while it was read', (file) => rmSync(file)],
    ['changed while it was read', (file) => writeFileSync(file, 'longer')],
    ['changed while it was read', (file) => execFileSync('sh', ['-c', 'rm "$0" && mkfifo "$0"', file])],
  ])('marks a file that %s', (why, disturb) => {
    const file = join(scratchFolder({ 'a.js': 'one' }), 'a.js');
    const stats = statsOf(file);
    disturb(file);
    expect(readState(file, stats, { algorithm: 'sha1', hasModes: true, budget: budgetOf(60) }).unread).toBe(why);
  });

  it('gives up a look at its budget, and leaves nothing of it', async () => {
    const root = repository();
    const { data, take } = await watching(root);
    execFileSync('mkfifo', [join(root, '.gitignore')]);
    await expect(take({ budget: budgetOf(0.3) })).rejects.toThrow('a look took more than 0.3 s');
    expect(readdirSync(shelfOf(data, 'scratch'))).toEqual([]);
  });

  it('tells a damaged snapshot from a pruned one', async () => {
    const { data, taken } = await watching(repository());
    const file = join(shelfOf(data, 'snapshots'), taken[0].name);
    prune(data);
    expect(loadSnapshot(data, taken[0].name)).toEqual(taken[0].snapshot);
    writeFileSync(file, readFileSync(file, 'utf8').replace('true', 'null'));
    expect(() => loadSnapshot(data, taken[0].name)).toThrow('damaged');
    prune(data, Date.now() + 8 * 24 * 3600_000);
    expect(() => loadSnapshot(data, taken[0].name)).toThrow('pruned');
    expect(Object.keys(contentsOf(data))).toEqual(['observed/pruned']);
  });
});
