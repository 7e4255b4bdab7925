import type { ComponentChildren, VNode } from 'preact';
import type { Part } from '../request-parts.js';
import { Icon } from './icons.js';
import { Bulk, hasHidden, Visible } from './text.js';

/** A larger request is shown whole too, but with no line numbers or colours. */
const MOST_MARKED_CHARACTERS = 50_000;
const PATCH_LINES: Record<string, string> = { '+': 'added', '-': 'removed' };

export function RequestParts({ parts }: { parts: Part[] }): VNode | null {
  if (parts.length === 0) return null;
  const isLarge = parts.reduce((size, { text }) => size + text.length, 0) > MOST_MARKED_CHARACTERS;
  return (
    <>
      <dl class="request">
        {parts.map(({ label, text, look }) => (
          <div class={look}>
            <dt class={label === 'command' && look !== 'field' ? 'sr-only' : undefined}>
              <Visible text={label} />
            </dt>
            <dd>
              <pre>
                {isLarge ? <Bulk text={text} isCommand={look === 'command'} /> : linesOf({ label, text, look })}
              </pre>
            </dd>
          </div>
        ))}
      </dl>
      {parts.some(({ text, look }) => hasHidden({ text, isCommand: look === 'command' })) && (
        <p class="caution">
          <Icon name="alert" />
          This holds hidden or direction-changing characters, shown by their codes.
        </p>
      )}
    </>
  );
}

function linesOf({ text, look }: Part): ComponentChildren {
  const lines = look === 'patch' || look === 'command' ? text.split(/(?<=\n)/) : [];
  const isCommand = look === 'command';
  if (lines.length <= 1) return <Visible text={text} isCommand={isCommand} />;
  return lines.map((line) => (
    <span class={look === 'patch' ? PATCH_LINES[line.charAt(0)] : undefined}>
      <Visible text={line} isCommand={isCommand} />
    </span>
  ));
}
