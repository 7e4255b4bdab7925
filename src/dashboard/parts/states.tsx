import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useLayoutEffect } from 'preact/hooks';
import { connection } from '../state/live.js';
import type { Pages, Resource } from '../state/resource.js';
import { lastList, leftItem } from '../state/route.js';
import { useValue, Value } from '../state/value.js';
import { counted } from '../words.js';
import { PageHeader } from './basics.js';
import { Icon, type IconName } from './icons.js';

export function Empty(props: { icon: IconName; title: string; children?: ComponentChildren }): VNode {
  return (
    <div class="empty">
      <Icon name={props.icon} />
      <p class="strong">{props.title}</p>
      {props.children && <p class="muted">{props.children}</p>}
    </div>
  );
}

export function Loading(): VNode {
  return (
    <div class="loading" role="status" aria-label="Loading">
      <div />
      <div />
      <div />
    </div>
  );
}

export function Failure({
  error,
  retry,
  children,
}: {
  error: string;
  retry?: () => void;
  children?: ComponentChildren;
}): VNode {
  return (
    <div class="notice bad" role="alert">
      <Icon name="alert" />
      <p>
        {/* The service marks commands as Markdown does. */}
        {error.split('`').map((piece, index) => (index % 2 ? <code>{piece}</code> : piece))} {children}
      </p>
      {retry && (
        <button type="button" onClick={retry}>
          Try again
        </button>
      )}
    </div>
  );
}

/** The errors of the refreshes that failed, of whatever is on the page. */
const refreshErrors = new Value<string[]>([]);

/** One notice for the page. It floats, since a banner that took room would move the buttons below it. */
export function OutdatedNotice(): VNode | null {
  const isOffline = useValue(connection) === 'offline';
  const [error] = useValue(refreshErrors);
  if (!isOffline && !error) return null;
  return (
    <div class="notice warn floating" role="alert">
      <Icon name="alert" />
      <p>
        {isOffline ? 'Offline. What you see may be out of date. Reconnecting…' : `This may be out of date. ${error}`}
      </p>
    </div>
  );
}

export function Loaded<Data>(props: { from: Resource<Data>; children: (data: Data) => ComponentChildren }): VNode {
  const { data, error, reload } = props.from;
  const isOffline = useValue(connection) === 'offline';
  const refreshError = data === undefined ? undefined : error;
  useEffect(() => {
    if (!refreshError) return undefined;
    refreshErrors.set([...refreshErrors.get(), refreshError]);
    return () => refreshErrors.set(refreshErrors.get().toSpliced(refreshErrors.get().indexOf(refreshError), 1));
  }, [refreshError]);
  if (data !== undefined) return <>{props.children(data)}</>;
  // Offline, the page's one notice has the cause, and the data is asked for again without a click.
  return error && !isOffline ? <Failure error={error} retry={reload} /> : <Loading />;
}

interface ItemProps<Data> {
  from: Resource<Data>;
  noun: string;
  /** The list that holds such items. */
  list: [title: string, link: string];
  children: (data: Data, back: [title: string, link: string]) => ComponentChildren;
}

/** The page of one gate, verdict or rule. */
export function LoadedItem<Data>({ from, noun, list, children }: ItemProps<Data>): VNode {
  const last = lastList();
  // Many pages lead to a gate, and only its own list to a verdict or a rule.
  const back = last && (noun === 'gate' || last[0] === list[0]) ? last : list;
  if (from.code !== 'not_found') return <Loaded from={from}>{(data) => children(data, back)}</Loaded>;
  return (
    <>
      <PageHeader title={`There is no such ${noun}`} back={back} />
      <Empty icon="alert" title="It was removed, is not yours to see, or the link is cut short">
        Look for it in <a href={list[1]}>{list[0]}</a>.
      </Empty>
    </>
  );
}

/** Gives the focus back to the element, by its id, of the item whose page was just left. */
export function useSelection(isLoaded: boolean): void {
  useLayoutEffect(() => {
    if (!isLoaded) return;
    document.getElementById(leftItem.get() ?? '')?.focus();
    leftItem.set(undefined);
  }, [isLoaded]);
}

interface ListProps<Item> {
  from: Pages<Item>;
  noun: string;
  empty: VNode;
  row: (item: Item) => VNode;
}

export function PagedList<Item>({ from, noun, empty, row }: ListProps<Item>): VNode {
  const { older, newer, data } = from;
  useSelection(data !== undefined);
  return (
    <>
      {Boolean(data?.total) && <p class="total">{counted(data?.total ?? 0, noun)}</p>}
      <Loaded from={from}>{({ items }) => (items.length > 0 ? <ul class="rows">{items.map(row)}</ul> : empty)}</Loaded>
      {(older ?? newer) && (
        <div class="pager">
          <button type="button" aria-disabled={!newer} onClick={newer}>
            Newer
          </button>
          <button type="button" aria-disabled={!older} onClick={older}>
            Older
          </button>
        </div>
      )}
    </>
  );
}
