// Settings are read at the end of every agent turn, and loading a schema library would cost more than the verdict.

import { isRecord } from '../../lib/record.js';

/** Gives what is wrong with the value at `where`, or undefined when it is right. */
export type Check = (value: unknown, where: string) => string | undefined;

export function expecting(what: string, holds: (value: unknown) => boolean): Check {
  return (value, where) => (holds(value) ? undefined : `"${where}" must be ${what}`);
}

export const boolean = expecting('true or false', (value) => typeof value === 'boolean');

export const text = expecting('text that is not blank', (value) => typeof value === 'string' && /\S/.test(value));

export function oneOf(choices: readonly string[]): Check {
  return expecting(`one of ${choices.join(', ')}`, (value) => choices.some((choice) => choice === value));
}

export function wholeNumber(least: number, most: number): Check {
  const holds = (value: unknown): boolean => Number.isInteger(value) && Number(value) >= least && Number(value) <= most;
  return expecting(`a whole number from ${least} to ${most}`, holds);
}

export function listOf(check: Check): Check {
  return (value, where) =>
    Array.isArray(value)
      ? value.map((item, index) => check(item, `${where}[${index}]`)).find(Boolean)
      : `"${where}" must be a list`;
}

export function all(...checks: Check[]): Check {
  return (value, where) => checks.reduce<string | undefined>((fault, check) => fault ?? check(value, where), undefined);
}

/** Every key of `Shape` needs a check, so the compiler keeps the type and its checks in step. */
export function objectOf<Shape>(
  checks: Record<keyof Shape & string, Check>,
  required: (keyof Shape & string)[] = [],
): Check {
  const known = new Map<string, Check>(Object.entries(checks));
  return (value, where) => {
    if (!isRecord(value)) return `${where ? `"${where}"` : 'the top level'} must be an object`;
    const inside = (key: string): string => (where ? `${where}.${key}` : key);
    for (const [key, item] of Object.entries(value)) {
      const check = known.get(key);
      if (!check) return `"${inside(key)}" is not a known key; the keys here are ${[...known.keys()].join(', ')}`;
      const fault = item === undefined ? undefined : check(item, inside(key));
      if (fault) return fault;
    }
    const missing = required.find((key) => Reflect.get(value, key) === undefined);
    return missing && `"${inside(missing)}" is missing`;
  };
}
