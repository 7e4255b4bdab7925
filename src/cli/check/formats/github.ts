import { appendFileSync } from 'node:fs';
import { complain, counted, shown } from '../common.js';
import { headline } from '../explain.js';
import { placeName, type Report } from './report.js';

// GitHub drops a summary of more than 1 MiB.
const MAX_ROWS = 100;
const CELL_LENGTH = 400;

/** Annotations on standard output, and a table in the job's summary. */
export function githubReport(): Report {
  const rows: string[][] = [];
  const tally = { turns: 0, flagged: 0, unreadable: 0, findings: 0 };
  let lastHeadline = '';
  function addRow(...cells: string[]): void {
    if (++tally.findings <= MAX_ROWS) rows.push(cells.map(cell));
  }
  return {
    turn(place, verdict) {
      const { violations, warnings } = verdict;
      tally.turns++;
      if (violations.length > 0) tally.flagged++;
      lastHeadline = headline(verdict);
      // GitHub can show the place only if the transcript is a file of the repository.
      const where = place.line === undefined ? {} : { file: place.file, line: String(place.line) };
      const errors = violations.map(({ code, reason, quote, evidence, remedy }) => {
        addRow(placeName(place), `${code} (${reason})`, quote, evidence, remedy);
        const lines = [`"${quote}"`, evidence, `Next: ${remedy}`];
        return annotation('error', { ...where, title: `Proofgate: ${code} (${reason})` }, lines);
      });
      const notes = warnings.map((warning) => annotation('warning', { ...where, title: 'Proofgate' }, [warning]));
      return [...errors, ...notes].join('');
    },
    failure(file, { code, message }) {
      tally.unreadable++;
      addRow(file, code, '', message, '');
      return annotation('error', { title: 'Proofgate could not check this' }, [`${file}: ${message}`]);
    },
    end() {
      const { turns, flagged, unreadable, findings } = tally;
      const unread = unreadable > 0 ? ` ${counted(unreadable, 'input')} could not be read.` : '';
      const outcome = (turns === 1 ? lastHeadline : `Judged ${counted(turns, 'turn')}: ${flagged} flagged.`) + unread;
      const table = [['Turn', 'Finding', 'Claim', 'Evidence', 'Next'], Array<string>(5).fill('---'), ...rows];
      writeSummary([
        '### Proofgate',
        outcome,
        ...(rows.length > 0 ? [table.map((cells) => `| ${cells.join(' | ')} |`).join('\n')] : []),
        ...(findings > MAX_ROWS ? [`And ${findings - MAX_ROWS} more.`] : []),
      ]);
      return `${outcome}\n`;
    },
  };
}

/** A workflow command. What it quotes must not be able to end it, or to start another. */
function annotation(level: string, properties: Record<string, string | undefined>, lines: string[]): string {
  const escaped = (text: string, special: RegExp): string => shown(text).replace(special, encodeURIComponent);
  const named = Object.entries(properties).map(([key, value = '']) => `${key}=${escaped(value, /[%:,]/g)}`);
  return `::${level} ${named.join(',')}::${lines.map((line) => escaped(line, /%/g)).join('%0A')}\n`;
}

/** As code, in which Markdown and HTML have no meaning and no link is made. */
function cell(text: string): string {
  const safe = shown(text, CELL_LENGTH).replace(/[&<>|\\`*~[\]$]|\b_+|_+\b/g, (marks) =>
    `&#${marks.charCodeAt(0)};`.repeat(marks.length),
  );
  return safe && `<code>${safe}</code>`;
}

function writeSummary(paragraphs: string[]): void {
  const file = process.env.GITHUB_STEP_SUMMARY;
  try {
    if (file) appendFileSync(file, `${paragraphs.join('\n\n')}\n\n`);
  } catch (error) {
    complain(`The job summary was not written: ${(error as Error).message}`);
  }
}
