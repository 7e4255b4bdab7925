import { readFileSync } from 'node:fs';
import { isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from 'yaml';
import { isRecord } from '../lib/record.js';

export interface ConfigFault {
  /** `file:line:column`, a variable's name or a flag. */
  place: string;
  code: string;
  message: string;
}

/** Everything that is wrong with the configuration, so that one pass can mend it. */
export class ConfigError extends Error {
  override readonly name = 'ConfigError';

  constructor(readonly faults: ConfigFault[]) {
    super(
      [
        'The configuration is invalid:',
        ...faults.map(({ place, code, message }) => `  ${place}: ${code}: ${message}`),
      ].join('\n'),
    );
  }
}

export interface ConfigFile {
  values: Record<string, unknown>;
  faults: ConfigFault[];
  /** Where the value at these keys stands, or else the nearest thing around it. */
  placeOf(path: readonly string[]): string;
}

export function readConfigFile(file: string): ConfigFile {
  const lineCounter = new LineCounter();
  const document = parseDocument(readText(file), { lineCounter, prettyErrors: false, merge: true });

  function at(offset: number): string {
    const { line, col } = lineCounter.linePos(offset);
    return `${file}:${line}:${col}`;
  }

  function placeOf(path: readonly string[]): string {
    let node: unknown = document.contents;
    let offset = 0;
    for (const key of path) {
      const pair = isMap(node)
        ? node.items.findLast((item) => isScalar(item.key) && String(item.key.value) === key)
        : undefined;
      node = isSeq(node) ? node.items[Number(key)] : pair?.value;
      const marker = pair?.key ?? node;
      if (!isNode(marker)) break;
      offset = marker.range?.[0] ?? offset;
    }
    return at(offset);
  }

  const faults = document.errors.map(({ code, message, pos }) =>
    code === 'DUPLICATE_KEY'
      ? { place: at(pos[0]), code: 'duplicate_option', message: 'This key is given twice. Keep one.' }
      : { place: at(pos[0]), code: 'invalid_yaml', message },
  );
  if (faults.some(({ code }) => code === 'invalid_yaml')) throw new ConfigError(faults);
  const values: unknown = document.toJS() ?? {};
  if (!isRecord(values))
    throw new ConfigError([{ place: at(0), code: 'invalid_option', message: 'The file must hold keys with values.' }]);
  // A key with nothing after it, such as a section whose lines are all commented out, sets nothing.
  return {
    values: Object.fromEntries(Object.entries(values).map(([key, value]) => [key, value ?? undefined])),
    faults,
    placeOf,
  };
}

function readText(file: string): string {
  try {
    return new TextDecoder().decode(readFileSync(file));
  } catch (error) {
    throw new ConfigError([{ place: file, code: 'unreadable_file', message: (error as Error).message }]);
  }
}
