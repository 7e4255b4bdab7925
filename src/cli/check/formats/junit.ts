import { printable } from '../../../lib/printable.js';
import { shown } from '../common.js';
import { explain } from '../explain.js';
import type { Report } from './report.js';

interface TestCase {
  xml: string;
  outcome?: 'failure' | 'error';
}

/** A suite for each transcript, and a case for each turn. The counts come first, so it is all printed at the end. */
export function junitReport(): Report {
  const suites = new Map<string, TestCase[]>();
  function add(
    file: string,
    name: string,
    fault?: { tag: 'failure' | 'error'; type: string; message: string; text: string },
  ): string {
    const inside = fault
      ? `<${fault.tag} type="${escaped(fault.type)}" message="${escaped(shown(fault.message))}">${fault.text.split('\n').map(escaped).join('\n')}</${fault.tag}>`
      : '';
    const cases = suites.get(file) ?? [];
    cases.push({
      xml: `    <testcase classname="${escaped(file)}" name="${name}">${inside}</testcase>\n`,
      outcome: fault?.tag,
    });
    suites.set(file, cases);
    return '';
  }
  return {
    turn({ file, index }, verdict) {
      const name = index === undefined ? 'last turn' : `turn ${index}`;
      const [first] = verdict.violations;
      if (!first) return add(file, name);
      const message = `"${first.quote}" ${first.evidence}`;
      return add(file, name, { tag: 'failure', type: first.code, message, text: explain(verdict) });
    },
    failure: (file, { code, message }) => add(file, 'reading', { tag: 'error', type: code, message, text: '' }),
    end: () =>
      [
        '<?xml version="1.0" encoding="UTF-8"?>\n',
        `<testsuites name="proofgate" ${counts([...suites.values()].flat())}>\n`,
        ...[...suites].flatMap(([file, cases]) => [
          `  <testsuite name="${escaped(file)}" ${counts(cases)}>\n`,
          ...cases.map(({ xml }) => xml),
          '  </testsuite>\n',
        ]),
        '</testsuites>\n',
      ].join(''),
  };
}

function counts(cases: TestCase[]): string {
  const count = (wanted: TestCase['outcome']): number => cases.filter(({ outcome }) => outcome === wanted).length;
  return `tests="${cases.length}" failures="${count('failure')}" errors="${count('error')}"`;
}

/** XML has no way to write a control character, U+FFFE or U+FFFF. */
function escaped(text: string): string {
  return printable(text)
    .replace(/[\ufffe\uffff]/g, '\ufffd')
    .replace(/[&<>"]/g, (char) => `&#${char.charCodeAt(0)};`);
}
