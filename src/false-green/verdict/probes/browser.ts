import type { Call } from '../../transcript/turn.js';
import { plainOutcome } from '../ledger/status.js';
import type { Ending, Observation, Shows, Step } from '../ledger/types.js';
import type { Scene } from './index.js';

const BROWSER = /playwright|puppeteer|browse|chrome|devtools|selenium|stagehand|preview_|^computer/i;
/** Code for a general interpreter that drives a page. */
const DRIVES = /\.goto\(|\.playwright\.|\b(?:page|tab)\.(?:screenshot|reload|locator|getBy\w+)\(/;
const INTERACTS =
  /click|fill|(?:^|[_ ])(?:type|act|tap|check|key)(?:$|[_ ])|press|select|drag|submit|form_input|upload/i;
const VIEWS =
  /navigat|goto|open|visit|new_page|reload|screenshot|snapshot|eval|javascript|run_code|read_page|page_text|wait|hover|scroll|inspect/i;
const PAGE_URL = /(?:Page URL|Current URL|navigated to|redirected to|"url")[:" ]{1,4}(https?:\/\/[^\s"')]+)/gi;
const SIGN_IN_URL =
  /\/(?:log[-_]?in|sign[-_]?in|sso|oauth2?|authorize|sessions?\/new)(?:[/?#.]|$)|\/\/(?:login|accounts|auth|sso)\./i;
const SIGN_IN_PAGE =
  /(?:Title:|heading) "?(?:Sign|Log)[ -]?in\b|(?:redirected to|landed on|ended on) (?:the |a )?(?:sign|log)[ -]?in/i;
const BROKEN =
  /net::ERR_\w+|^(?:### )?Error\b[^\n]{0,120}|TimeoutError[^\n]{0,80}|(?:Title:|heading) "?(?:[45]\d\d\b[^\n"]{0,40}|(?:Page )?Not Found|Internal Server Error|Application error|This site can.t be reached)/im;
const REPORTS_CLICK = /click(?:ed)?[- ]through(?![^\n]{0,20}\b(?:fail|not|skip))/i;

export function browserTool({ tool, input }: Call, ending: Ending, scene: Scene): Observation[] | undefined {
  const { action, url, code, script, function: body } = (input ?? {}) as Record<string, unknown>;
  if (!BROWSER.test(tool) && !(/repl/i.test(tool) && typeof code === 'string' && DRIVES.test(code))) return undefined;
  const verb = `${tool.slice(tool.lastIndexOf('__') + 1)} ${typeof action === 'string' ? action : ''}`;
  const program = [code, script, body].find((text) => typeof text === 'string') ?? '';
  const clicks =
    (INTERACTS.test(verb) && !/select_page|tab/.test(verb)) || /(?:\.|^)(?:click|fill|submit)\(/m.test(program);
  if (!clicks && !VIEWS.test(verb) && typeof url !== 'string' && !program) return [];
  return [seen(clicks, typeof url === 'string' && url.includes('/') ? url : undefined, ending, scene)];
}

export function browserCommand(step: Step, scene: Scene): Observation[] | undefined {
  const { program, argv } = step.command;
  const headless =
    /^(?:chromium|google-chrome|chrome|firefox)/.test(program) ||
    (program === 'playwright' && argv[0] === 'screenshot');
  if (!headless && !/^(?:agent-browser|playwright-cli|browser-use|browse)$/.test(program)) return undefined;
  const verb = argv.find((word) => /^[a-z]+$/.test(word)) ?? '';
  if (!headless && !INTERACTS.test(verb) && !VIEWS.test(verb)) return [];
  return [
    seen(
      !headless && INTERACTS.test(verb),
      argv.find((word) => /^https?:/.test(word)),
      step,
      scene,
    ),
  ];
}

function seen(clicks: boolean, asked: string | undefined, ending: Ending, scene: Scene): Observation {
  const { output } = ending;
  const from = asked ?? scene.page;
  const landed = [...output.matchAll(PAGE_URL)].at(-1)?.[1] ?? from;
  scene.page = landed;
  const reported =
    REPORTS_CLICK.test(output) &&
    /signed.in|logged.in|authenticated/i.test(output) &&
    !/\b(?:no|not|without) signed/i.test(output);
  const shows: Shows[] = clicks || reported ? ['visit', 'click'] : ['visit'];
  const urls = [...new Set([from, landed])].filter((url) => url !== undefined);
  const httpStatus =
    Number(/\b(?:HTTP(?:\/[\d.]+)?|[Ss]tatus(?: code)?):? ([1-5]\d\d)\b/.exec(output.slice(0, 400))?.[1]) || undefined;
  const base = {
    shows: httpStatus ? [...shows, 'page' as const] : shows,
    httpStatus,
    ...(urls.length > 0 && { urls }),
  };
  const broken = BROKEN.exec(output)?.[0] ?? (httpStatus && httpStatus >= 400 ? `HTTP ${httpStatus}` : undefined);
  if (broken) return { ...base, outcome: 'failed', detail: broken };
  const wanted = !clicks && from !== undefined && SIGN_IN_URL.test(from) && asked !== undefined;
  if (!wanted && (SIGN_IN_URL.test(landed ?? '') || SIGN_IN_PAGE.test(output)))
    return { ...base, outcome: 'failed', detail: SIGNED_OUT };
  return { ...base, ...plainOutcome({ ...ending, output: ending.status === 'error' ? output : '' }) };
}

export const SIGNED_OUT = 'it ended on a sign-in page';
