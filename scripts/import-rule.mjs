// An oxlint plugin that holds `src` to the allow-lists of import-lists.mjs.
import { posix, relative, sep } from 'node:path';
import { IMPORT_LISTS } from './import-lists.mjs';

const isUnder = (path, start) =>
  start.endsWith('*') ? path.startsWith(start.slice(0, -1)) : path === start || path.startsWith(`${start}/`);
const withoutEnding = (path) => path.replace(/\.[jt]sx?$/, '');

/** `names` are the values that are imported: none for a type import, and `*` for the whole module. */
function isAllowed(list, target, names) {
  if (list.some((entry) => entry.startsWith('!') && isUnder(target, entry.slice(1)))) return false;
  const granted = list.flatMap((entry) => {
    const [, typesOnly, start, only] = /^(type )?([^{]+)(?:\{(.*)\})?$/.exec(entry);
    if (!(only ? target === start : isUnder(target, start))) return [];
    return [typesOnly ? [] : (only?.split(',') ?? names)];
  });
  return granted.length > 0 && names.every((name) => granted.flat().includes(name));
}

function valuesOf(node) {
  if (node.type === 'TSImportType' || (node.importKind ?? node.exportKind) === 'type') return [];
  // `import { type A }` still loads the module, so it counts as importing all of it.
  const values = (node.specifiers ?? []).filter((one) => (one.importKind ?? one.exportKind) !== 'type');
  if (values.length === 0) return ['*'];
  return values.map((one) => (node.type === 'ImportDeclaration' ? one.imported : one.local)?.name ?? '*');
}

function create(context) {
  const file = withoutEnding(relative(`${context.cwd}/src`, context.filename).replaceAll(sep, '/'));
  const part = Object.keys(IMPORT_LISTS)
    .filter((key) => isUnder(file, key))
    .sort((a, b) => b.length - a.length)[0];

  function check(node) {
    const source = node.source?.value;
    if (typeof source !== 'string') return;
    const isOurs = source.startsWith('.');
    const target = isOurs ? withoutEnding(posix.join(posix.dirname(file), source)) : source;
    if (part && ((isOurs && isUnder(target, part)) || isAllowed(IMPORT_LISTS[part], target, valuesOf(node)))) return;
    context.report({
      node,
      message: `${part ?? file} may not import this from ${target}: see scripts/import-lists.mjs.`,
    });
  }
  return {
    ImportDeclaration: check,
    ImportExpression: check,
    ExportNamedDeclaration: check,
    ExportAllDeclaration: check,
    TSImportType: check,
  };
}

export default { meta: { name: 'floors' }, rules: { 'allowed-imports': { create } } };
