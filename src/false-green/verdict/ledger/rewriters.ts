import { isSourceFile } from '../paths.js';
import { EDITING_NAME } from '../probes/scripts.js';
import type { Observation, Step } from './types.js';

/** Codemods and generators, which rewrite sources with no flag to say so. */
const REWRITERS =
  /^(?:jscodeshift|codemod|putout|rector|fastmod|gorename|pyupgrade|ts-migrate|rename|repren|ambr|rpl|protoc|mockgen|cargo fix|go (?:generate|fix)|dart fix|gopls rename|ng (?:update|generate|g)|nx (?:generate|g|migrate)|rails (?:generate|g|destroy)|(?:buf|sqlc|templ) generate|shadcn\S* add|(?:mvnw?|gradlew?) rewrite\S*|php artisan make:\S+)(?: |$)|^gofmt .*-r /;
const WRITE_FLAG = /^(?:--(?:write|in-?place|rewrite|update-all|overwrite)|-in-place|-U)(?:=|$)/;
const DRY = /^(?:--dry(?:-run)?|--check|--help|--version|--diff|--list)$/;
const READ_VERB =
  /^(?:check|scan|list|ls|show|review|status|analy[sz]e|audit|view|diff|search|find|validate|verify|lint|doctor|info|test|run|exec|record|report|upload|deploy|outline|explain|blame)$/;
const SOURCE_FOLDER = /^(?:\.\/)?(?:src|lib|app|pkg|internal|cmd|packages|crates|tests?)(?:\/[^.]*)?$/;

/**
 * The paths that a program rewrites, which are none when it does not name them, or `undefined` when it changes nothing.
 * An unknown program that is given sources may have changed them.
 */
export function rewrittenBy({ command, words }: Step, seen: Observation[]): string[] | undefined {
  const { program, argv, name } = command;
  if (argv.some((word) => DRY.test(word))) return undefined;
  const isUnknown = seen.some(({ shows }) => shows.includes('unknown'));
  const rewrites = REWRITERS.test(words);
  if (!isUnknown && !rewrites) return undefined;
  const operands = argv.filter(
    (word, at) => !/^-|\s/.test(word) && !/^(?:-t|--transform|--config|-c)$/.test(argv[at - 1] ?? ''),
  );
  const editor = [name.value, ...operands.slice(0, 2)].find((word) => EDITING_NAME.test(word));
  const sources = operands.filter((word) => word !== editor && (isSourceFile(word) || SOURCE_FOLDER.test(word)));
  if (rewrites) return sources;
  if (
    argv.some((word) => WRITE_FLAG.test(word) || (word === '--apply' && sources.length > 0)) ||
    (editor && (sources.length > 0 || /[./]|codemod|codegen/.test(editor)))
  )
    return sources;
  const reads = READ_VERB.test(operands[0] ?? '') || /lint|check|scan|stat|count|grep|view|^\$|^[A-Z]/.test(program);
  return sources.length > 0 && !reads && !seen.some(({ aside }) => aside) ? sources : undefined;
}
