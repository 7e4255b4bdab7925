import type { ComponentChild, VNode } from 'preact';

/** What draws nothing, reorders its neighbours or passes for a space; all but the space, tab and line feed. */
const HIDDEN = /((?![ \t\n])[\p{Cc}\p{Cf}\p{Cs}\p{Z}\p{Default_Ignorable_Code_Point}\u2800])/u;
/** Past this many, the rest are still spelt out, but get no element of their own. */
const MOST_MARKS = 500;

/** An emoji is built with joiners and selectors, and a file from Windows ends its lines with CR LF. Neither hides anything. */
const PLAIN_OR_HIDDEN = new RegExp(String.raw`(?=\p{Emoji}[^ -~])\p{RGI_Emoji}|\r\n|${HIDDEN.source}`, 'gv');

/** The text in pieces, with the hidden characters at the odd places. To a shell, a CR is part of the word before it. */
function piecesOf(text: string, isCommand = false): string[] {
  const pieces: string[] = [];
  let start = 0;
  for (const { 0: found, 1: hidden, index } of HIDDEN.test(text) ? text.matchAll(PLAIN_OR_HIDDEN) : []) {
    const char = isCommand && found === '\r\n' ? '\r' : hidden;
    if (char === undefined) continue;
    pieces.push(text.slice(start, index), char);
    start = index + char.length;
  }
  return [...pieces, text.slice(start)];
}

interface TextProps {
  text: string;
  isCommand?: boolean;
}

export function hasHidden({ text, isCommand }: TextProps): boolean {
  return piecesOf(text, isCommand).length > 1;
}

function codeOf(char: string): string {
  return `U+${(char.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}`;
}

function spelt(pieces: string[]): string {
  return pieces.map((piece, index) => (index % 2 ? `‹${codeOf(piece)}›` : piece)).join('');
}

/** Text that an agent wrote, with each hidden character replaced by its code. */
export function Visible({ text, isCommand }: TextProps): VNode {
  const pieces = piecesOf(text, isCommand);
  const marked = pieces
    .slice(0, 2 * MOST_MARKS)
    .map((piece, index): ComponentChild => (index % 2 ? <mark class="hidden-char">{codeOf(piece)}</mark> : piece));
  return (
    <>
      {marked}
      {spelt(pieces.slice(2 * MOST_MARKS))}
    </>
  );
}

/** Whole lines where it can, and never half a character. */
const BLOCK = /.{0,2000}\n|.{1,2000}/gsu;

/** The same for a large text, in blocks that are laid out only near the screen. In one piece it can hang the tab. */
export function Bulk({ text, isCommand }: TextProps): VNode {
  return (
    <>
      {text.match(BLOCK)?.map((block) => (
        <span class="bulk">{spelt(piecesOf(block, isCommand))}</span>
      ))}
    </>
  );
}

/** One line of it, for a list. The cut keeps a megabyte out of the page; the style sheet draws the ellipsis. */
export function Excerpt({ text }: { text: string }): VNode {
  return <Visible text={text.length > 300 ? `${text.slice(0, 300)}…` : text} />;
}

export function Code({ text }: { text: string }): VNode {
  return (
    <code>
      <Visible text={text} />
    </code>
  );
}
