import { useLayoutEffect } from 'preact/hooks';

export type Approval = 'approve' | 'approve_always';

/** Someone who typed this recently is still writing, and may end with Enter or Ctrl+Enter to send their text. */
const WRITING_MS = 1500;
let wroteAt = -Infinity;

function isInField({ target }: KeyboardEvent): boolean {
  return target instanceof Element && target.closest('input, textarea, select') !== null;
}

/** The key that was pressed outside any field, if it was pressed alone or with Shift. */
export function shortcutOf(event: KeyboardEvent): string | undefined {
  return event.ctrlKey || event.metaKey || event.altKey || isInField(event) ? undefined : event.key.toLowerCase();
}

/** A character that was typed outside any field. Space is left to scroll the page. */
export function isStrayText(event: KeyboardEvent): boolean {
  return /^\S$/u.test(shortcutOf(event) ?? '');
}

export function isWriting(): boolean {
  return Date.now() - wroteAt < WRITING_MS;
}

/** No text holds Ctrl+Enter, so prose cannot approve. A held key answers once. */
export function approvalOf(event: KeyboardEvent): Approval | undefined {
  if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey) || event.altKey) return undefined;
  if (event.repeat || isInField(event) || isWriting()) return undefined;
  return event.shiftKey ? 'approve_always' : 'approve';
}

export function useKeys(onKey: (event: KeyboardEvent) => void): void {
  useLayoutEffect(() => {
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, [onKey]);
}

addEventListener(
  'keydown',
  (event) => {
    if (isStrayText(event) && !/^[jk]$/i.test(event.key)) wroteAt = Date.now();
  },
  { capture: true },
);
