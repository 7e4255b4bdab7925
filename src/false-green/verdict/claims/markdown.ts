/**
 * The block structure that decides what is a claim. A full markdown parser takes about 30 ms to load, which a hook
 * pays at every stop, and claims need only lines.
 */
export interface Line {
  role: 'heading' | 'item' | 'row' | 'header' | 'prose';
  text: string;
  /** An item's indentation. */
  depth: number;
  /** A ticked box. Unticked items are plans, and are left out. */
  ticked?: boolean;
  /** The lines of the code block that follows it. */
  block?: string[];
}

const FENCE = /^(`{3,}|~{3,})[^`]*$/;
const ITEM = /^(?:[-*+•]|\d{1,3}[.)])\s+(?:\[([ xX])\]\s*)?/;
const RULE = /^[-|:=*_ ]+$/;

/** The lines in which the writer speaks: no code blocks, quotations or directives to the harness. */
export function spokenLines(markdown: string): Line[] {
  const lines: Line[] = [];
  let fence: string | undefined;
  let block: string[] = [];
  let blank = true;
  for (const raw of markdown.split('\n')) {
    const text = raw.trim();
    const last = lines.at(-1);
    if (fence) {
      if (text.startsWith(fence) && FENCE.test(text)) fence = undefined;
      else if (text) block.push(text);
      continue;
    }
    fence = FENCE.exec(text)?.[1];
    const depth = raw.length - raw.trimStart().length;
    const indentedCode = depth >= 4 && blank && last?.role !== 'item' && !ITEM.test(text);
    if (!indentedCode) blank = !text;
    if (fence) {
      block = [];
      if (last) last.block ??= block;
    } else if (text && RULE.test(text)) {
      if (last && text.includes('|')) last.role = 'header';
    } else if (text && !indentedCode && !text.startsWith('>') && !text.startsWith('::')) {
      const line = classify(text, depth);
      if (line) lines.push(line);
    }
  }
  return lines;
}

function classify(text: string, depth: number): Line | undefined {
  const item = ITEM.exec(text);
  if (item?.[1] === ' ') return undefined;
  if (item) return { role: 'item', text: text.slice(item[0].length), depth, ticked: item[1] !== undefined };
  if (text.startsWith('|')) return { role: 'row', text, depth };
  if (/^#{1,6} /.test(text)) return { role: 'heading', text: text.slice(text.indexOf(' ') + 1), depth };
  return { role: /^\*\*[^*.!]{1,60}\*\*:?$/.test(text) ? 'heading' : 'prose', text, depth };
}
