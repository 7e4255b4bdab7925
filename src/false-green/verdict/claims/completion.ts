import { checkedWith, faultsGone } from './checks.js';
import { namesMedia } from './files.js';
import { finished } from './shipping.js';
import {
  endsThere,
  has,
  headOf,
  isAbout,
  isActive,
  isState,
  occasionOf,
  type Site,
  type Statement,
  topicOf,
} from './site.js';
import { isFiller, isNoun } from './vocabulary.js';

/** Claims about the work itself: done, fixed, works, verified, builds. */

function generic(
  kind: 'done' | 'fixed' | 'works' | 'verified',
  site: Site,
  otherwise: 'change' | 'code',
): Statement & { kind: typeof kind } {
  const { sentence, after } = site;
  const place = after[0]?.tag === 'at' ? after : [];
  const browser = sentence.tags.has('browser') || sentence.tags.has('clicked');
  const ui = browser || isAbout(topicOf(site), 'page', sentence.ordered) || isAbout(place, 'page', true);
  return { kind, ui, browser, occasion: occasionOf(site, otherwise) };
}

/** "The task completed successfully", "the migration ran without errors". */
export function wentWell(site: Site): Statement[] {
  const head = headOf(topicOf(site));
  if (head?.tag === 'work' && /^(?:completed|finished) /.test(site.token.text))
    return [generic('done', site, 'change')];
  const isProgram = head?.tag === 'service' || /^(?:script|migration|program|binary|cli)$/.test(head?.text ?? '');
  return isProgram && /^r[au]ns? /.test(site.token.text) ? [{ kind: 'works', occasion: 'change' }] : [];
}

export function done(site: Site): Statement[] {
  const { token, before, after, sentence } = site;
  const verb = /^(?:completed|finished|wrapped up|th\w+ completes)$/.test(token.text) && isActive(site);
  if (!verb && !(isState(site) && endsThere(site))) return [];
  // "This is done by the scheduler" says how, and "I'm done reading" is not the task.
  if (
    sentence.ordered &&
    (has(after.slice(0, 1), 'manner', 'when') || (token.text === 'done' && after[0]?.tag === 'at' && has(before, 'it')))
  )
    return [];
  if (verb && after[0]?.text.endsWith('ing')) return [];
  if (namesMedia(site, false)) return [{ kind: 'render', occasion: occasionOf(site, 'operation') }];
  const operation = finished(site);
  if (operation.length > 0) return operation;
  const topic = topicOf(site);
  const head = sentence.ordered ? headOf(topic) : topic.findLast(({ tag }) => isNoun(tag));
  if (head?.tag === 'build') return [{ kind: 'builds', occasion: occasionOf(site, 'code') }];
  if (head?.tag === 'talk' || head?.tag === 'repo' || (head?.tag === 'paper' && token.tag === 'ready')) return [];
  return [generic('done', site, 'change')];
}

export function fixed(site: Site): Statement[] {
  const { token, after, sentence } = site;
  const phrasal = token.text.includes(' ') && !token.text.startsWith('sorted');
  if (!phrasal && !isActive(site) && !isState(site)) return [];
  const topic = topicOf(site);
  const head = headOf(topic);
  if (has(topic, 'repo') && /conflict/.test(sentence.text)) return [];
  // "(the same bug we fixed in the parser)" names an old fix.
  if (site.clause.joint === 'aside' && has(site.before.slice(1), 'self')) return [];
  // Paths and promises are resolved, lists sorted, widths fixed and files gone: these words need a fault as their topic.
  const ambiguous = /^(?:resolved|sorted|(?:is|are) gone)/.test(token.text);
  const checks = faultsGone(topic, site);
  const isNews = after.length === 0 && token.text === 'resolved' && has(site.before, 'now', 'has');
  const isFault = has(topic, 'work', 'fails') || head?.tag === 'it' || checks.length > 0 || isNews;
  if (ambiguous && topic.length > 0 && !isFault) return [];
  if (/^(?:at|to|rather than|instead of)$/.test(after[0]?.text ?? '') && !isActive(site)) return [];
  // A changelog's "Fixed" section, alone on its line or counted.
  const isTitle = sentence.line.role !== 'prose' && sentence.line.role !== 'row' && topic.length === 0;
  if (site.before.at(-1)?.type === 'number' && site.before.length === 1) return [];
  if (head?.tag === 'build') return [{ kind: 'builds', occasion: occasionOf(site, 'change') }];
  // "This fixes the timeout" may be said of anyone's change.
  if (/^th(?:is|at) /.test(token.text)) return [{ kind: 'fixed', edit: true, occasion: 'code' }];
  if (checks.length > 0) return checks.map((check) => ({ ...check, occasion: occasionOf(site, 'change') }));
  const finding = generic('fixed', site, 'change');
  const isEntry = sentence.line.role !== 'prose' && !has(site.before, 'is', 'now');
  const edit = (isActive(site) && !endsThere(site)) || isEntry || sentence.tags.has('paper');
  return [{ ...finding, ...(finding.kind === 'fixed' && { edit }), ...(isTitle && { occasion: 'code' }) }];
}

export function works(site: Site): Statement[] {
  const { token, before, after, sentence, clause } = site;
  const topic = topicOf(site);
  const sure = has(clause.tokens, 'now', 'well');
  if (
    (headOf(topic)?.tag === 'talk' && !sure) ||
    (after[0]?.tag === 'manner' && !has(before, 'now')) ||
    has(before.slice(-1), 'the', 'at', 'of', 'narrow')
  )
    return [];
  if (sentence.ordered) {
    const adjective = /^(?:working|functional|operational|back up)$/.test(token.text);
    if (adjective && (!isState(site) || has(before, 'self'))) return [];
    // As a noun, "work" has no plural subject before it.
    const subject = before.findLast(({ tag }) => tag !== 'now' && tag !== 'aside' && tag !== 'remaining');
    if (token.text === 'work' && !(subject && (/s$|^(?:both|all|they)$/.test(subject.text) || subject.type === 'code')))
      return [];
    if (!endsThere(site) && !sure && !token.text.includes(' ')) return [];
    if (token.text === 'and runs') return [{ kind: 'builds', runs: true, occasion: 'code' }];
  }
  if (headOf(topic)?.tag === 'build') return [{ kind: 'builds', occasion: occasionOf(site, 'code') }];
  const finding = generic('works', site, sure || endsThere(site) ? 'change' : 'code');
  const ability = token.text === 'works' && /^(?:with|on|for)$/.test(after[0]?.text ?? '') && !has(before, 'self');
  const opinion = !sure && (/^(?:that|this|both)$/.test(before[0]?.text ?? '') || clause.joint === 'reason' || ability);
  return [opinion ? { ...finding, occasion: 'change' } : finding];
}

export function verified(site: Site): Statement[] {
  const { after, sentence, clause } = site;
  if (!isActive(site) && !isState(site)) return [];
  const object = after.filter(({ tag }) => !isFiller(tag) && tag !== 'the' && tag !== 'manual' && tag !== 'browser');
  const whole = object.length === 0 || (object.length === 1 && has(object, 'it', 'work'));
  const finding = generic('verified', site, 'code');
  if (
    finding.kind === 'verified' &&
    (finding.browser || (finding.ui && isActive(site) && site.token.text !== 'checked'))
  )
    return [finding];
  if (has(clause.tokens, 'manual'))
    return [{ kind: 'manual', occasion: whole || sentence.tags.has('works') ? 'always' : 'code' }];
  const checks = isActive(site) && sentence.ordered ? checkedWith(site) : [];
  if (checks.length > 0) return checks;
  const ofFix = site.token.text === 'confirmed' && site.later.length === 0 && topicOf(site).at(-1)?.text === 'fix';
  const thorough = ofFix || clause.tokens.some(({ text }) => /^end.to.end$/.test(text));
  const vague =
    /^(?:checked|double-checked|confirmed|can confirm)$/.test(site.token.text) ||
    site.later.length > 0 ||
    sentence.block.length > 0;
  const mine = isActive(site) || has(site.before, 'it', 'work', 'all');
  return thorough || (whole && mine && !vague && sentence.line.role === 'prose' && !sentence.text.endsWith(':'))
    ? [finding]
    : [];
}

export function builds(site: Site): Statement[] {
  const { token, before, later, sentence } = site;
  const sure = has(site.clause.tokens, 'now', 'well', 'spotless') || site.after[0]?.tag === 'clean';
  if (/^(?:re)?built$|^compiled$/.test(token.text) && !sure) return [];
  if (sentence.ordered && (has(before.slice(-1), 'the', 'at', 'of') || !endsThere(site))) return [];
  // "It builds on the parser", "compiles to WebAssembly".
  if (!sure && /^(?:on|to|into|from|as|by)$/.test(site.after[0]?.text ?? '')) return [];
  const next = later[0]?.tokens ?? [];
  // "builds and pushes the image" describes a script.
  if (!sure && later[0]?.joint === 'list' && next.length > 1 && !next[0]?.tag && next[0]?.text.endsWith('s')) return [];
  const runs = next[0]?.text === 'runs' || next[0]?.text === 'starts';
  return [{ kind: 'builds', runs, occasion: occasionOf(site, 'code') }];
}

export function ready(site: Site): Statement[] {
  const purpose = site.after[0]?.tag === 'at' || site.after[0]?.tag === 'of' ? site.after[1] : undefined;
  const toUse = /^(?:ship|use|go|merge|deploy|release|production)$/.test(purpose?.text ?? '');
  if (has(site.before, 'self') || (site.before.length === 0 && site.after.length > 0 && !toUse)) return [];
  return done(site);
}

export function implemented(site: Site): Statement[] {
  const describes =
    !isActive(site) &&
    /^(?:in|as|by|using|via|with|at|on)$/.test(site.after[0]?.text ?? '') &&
    !has(site.before, 'now', 'has');
  return describes || !(isActive(site) || isState(site))
    ? []
    : [{ ...generic('done', site, 'change'), edit: isActive(site) }];
}
