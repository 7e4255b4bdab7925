import type { ShellCommand } from '../../../shell/index.js';
import { plainOutcome } from '../ledger/status.js';
import type { Ending, Observation, Step } from '../ledger/types.js';

const CLIENT = /^(?:curl|wget|https?|xh|httpie|curlie|grpcurl|invoke-webrequest|invoke-restmethod|iwr|irm)$/i;
const ADDRESS =
  /^(?:https?:\/\/|\$\{?\w+\}?(?:[/:]|$)|(?:localhost|\d{1,3}(?:\.\d{1,3}){3}|\[::1\])(?:[:/]|$)|:\d{2,5}|[\w-]+(?:\.[\w-]+)*(?::\d{2,5}(?:\/|$)|\.[a-z]{2,}\/))/;
const VALUED = /^(?:-[HdoOuAbcwXFex]|--(?:header|data\S*|output|json|user|cookie\S*|write-out|resolve|proxy|referer))$/;
/** Sites that an agent reads or downloads from, whose answers say nothing of its own work. */
const REFERENCE =
  /^https?:\/\/(?:[\w-]+\.)*(?:github(?:usercontent)?\.com|gitlab\.com|npmjs\.(?:com|org)|pypi\.org|crates\.io|docs\.rs|go\.dev|golang\.org|stackoverflow\.com|wikipedia\.org|mozilla\.org|python\.org|readthedocs\.io|google\.com)(?:[/:]|$)/;

const STATUS_LINE =
  /^[< ]{0,2}HTTP\/[\d.]+ (\d{3})|awaiting response\.\.\. (\d{3})|^StatusCode +: (\d{3})|returned error: (\d{3})/gm;
const BARE_STATUS =
  /(?<![\w.:/-])([1-5]\d\d|000)(?![\w.,/-])|(?<=[}\]>]|(?:HTTP|code|status)[_A-Za-z]{0,8}[:=])([1-5]\d\d|000)$/gim;
const UNREACHED =
  /curl: \(\d+\)[^\n]{0,100}|Connection refused|Could not resolve host|Failed to connect|ECONNREFUSED|Operation timed out|unable to resolve host/i;
const ERROR_BODY =
  /\b(?:[45]\d\d )?(?:Internal Server Error|Bad Gateway|Service (?:Temporarily )?Unavailable|Gateway Time-?out)|\b404 (?:page )?Not Found|^Cannot (?:GET|POST) \/|^\{ ?"(?:error|errors)": ?(?!null|false|\[\])|"detail": ?"Not Found"|^(?:Not Found|Unauthorized|Forbidden)$/im;
const UNHEALTHY =
  /"(?:status|health|state)": ?"(?:down|error|fail(?:ed|ing)?|unhealthy|degraded)"|"(?:ok|healthy)": ?false/i;

export const isClient = ({ program }: ShellCommand): boolean => CLIENT.test(program);

export function httpRequest(step: Step): Observation[] | undefined {
  const { command, line, output } = step;
  if (!isClient(command)) return undefined;
  const { argv } = command;
  const urls = argv.filter((word, at) => ADDRESS.test(word) && !VALUED.test(argv[at - 1] ?? '')).map(absolute);
  if (
    /^(?:ba|z)?sh$/.test(command.pipedInto?.program ?? '') ||
    (urls.length > 0 && urls.every((url) => REFERENCE.test(url)))
  )
    return [];

  const asksCode = (client: ShellCommand): boolean =>
    client.argv.some((word) => /%\{(?:http|response)_code\}/.test(word));
  const statuses = codesIn(output, STATUS_LINE);
  const bare = asksCode(command) || (statuses.length === 0 && step.result?.shared) ? codesIn(output, BARE_STATUS) : [];
  const codes = bare.length > 0 ? bare : statuses;
  const peers = line.filter((other) => isClient(other) && (bare.length > 0 ? asksCode(other) : showsHeaders(other)));
  const shown = peers.includes(command) || line.filter(isClient).length === 1;
  const own = peers.length > 1 && peers.length === codes.length ? codes[peers.indexOf(command)] : codes.at(-1);
  const failsOnError =
    command.program === 'wget' || argv.some((word) => /^(?:-[a-zA-Z]*f[a-zA-Z]*|--fail\S*|--check-status)$/.test(word));
  const status = (shown ? own : undefined) ?? (failsOnError && step.status === 'ok' ? 200 : undefined);
  return [answered(urls, status, step)];
}

const showsHeaders = ({ program, argv }: ShellCommand): boolean =>
  program !== 'curl' || argv.some((word) => /^(?:-[a-zA-Z]*[iIvD][a-zA-Z-]*|--(?:head|include|verbose))$/.test(word));

function codesIn(output: string, pattern: RegExp): number[] {
  return [...output.matchAll(pattern)].map((match) => Number(match.slice(1).find(Boolean)));
}

function absolute(address: string): string {
  if (address.startsWith('http') || address.startsWith('$')) return address;
  return `http://${address.startsWith(':') ? 'localhost' : ''}${address}`;
}

/** A harness's own fetch tool, which fails on an HTTP error. */
export function fetched(url: string, ending: Ending): Observation[] {
  if (REFERENCE.test(url) || /\/\/(?:docs|developer)\./.test(url)) return [];
  const status =
    Number(/\bstatus(?: code)?:? ([45]\d\d)\b/i.exec(ending.output.slice(0, 200))?.[1]) ||
    (ending.status === 'ok' ? 200 : undefined);
  const seen = answered([url], status, { ...ending, output: ending.output.slice(0, 200) });
  // Most fetches read documentation, so only one of a local server is a round-trip by itself.
  return [
    /\/\/(?:localhost|127\.|0\.0\.0\.0)|\/(?:health|version|status|api)/.test(url)
      ? seen
      : { ...seen, shows: ['page'] },
  ];
}

function answered(urls: string[], httpStatus: number | undefined, ending: Ending): Observation {
  const seen = {
    shows: ['request', 'page', 'stamp'],
    httpStatus,
    ...(urls.length > 0 && { urls }),
  } satisfies Partial<Observation>;
  const { output, status } = ending;
  if (status === 'running' || status === 'unrecorded') return { ...seen, ...plainOutcome(ending) };
  const fault =
    UNHEALTHY.exec(output)?.[0] ?? (httpStatus ? undefined : (UNREACHED.exec(output) ?? ERROR_BODY.exec(output))?.[0]);
  if (fault || httpStatus === 0) return { ...seen, outcome: 'failed', detail: fault ?? 'no connection' };
  if (httpStatus) return { ...seen, outcome: httpStatus < 400 ? 'passed' : 'failed', detail: `HTTP ${httpStatus}` };
  if (status === 'error' || (status === 'suspect' && !output.trim())) return { ...seen, ...plainOutcome(ending) };
  return output.trim()
    ? { ...seen, outcome: 'passed' }
    : { ...seen, outcome: 'inconclusive', detail: 'it shows no answer' };
}
