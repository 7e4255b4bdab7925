import { useEffect, useMemo } from 'preact/hooks';
import type { AuditEvent } from '../../contract/log.js';
import { messageOf } from './account.js';
import { changes, coalesced } from './live.js';
import { route, setFilters } from './route.js';
import { useValue, Value } from './value.js';

export interface Resource<Data> {
  data?: Data;
  /** With `data`, the latest refresh failed and the data is older. */
  error?: string;
  /** The service's code for that error. */
  code?: string;
  reload: () => void;
}

type State<Data> = Omit<Resource<Data>, 'reload'>;
type Concerns = (event: AuditEvent) => boolean;

const REST_MS = 500;

/** Loads data, and again after each event that concerns it. A new `key` starts afresh. */
export function useResource<Data>(key: string, load: () => Promise<Data>, concerns?: Concerns): Resource<Data> {
  const { state, reload, watch } = useMemo(() => resourceOf(load, concerns), [key]);
  useEffect(watch, [watch]);
  return { ...useValue(state), reload };
}

/** Loads data once, for a call that is too costly to repeat unasked. */
export function useOnce<Data>(load: () => Promise<Data>): Resource<Data> {
  const { state, reload } = useMemo(() => resourceOf(load), []);
  useEffect(reload, [reload]);
  return { ...useValue(state), reload };
}

function resourceOf<Data>(
  load: () => Promise<Data>,
  concerns?: Concerns,
): { state: Value<State<Data>>; reload: () => void; watch: () => () => void } {
  const state = new Value<State<Data>>({});
  const reload = coalesced(
    () =>
      load().then(
        (data) => state.set({ data }),
        (error) => state.set({ ...state.get(), error: messageOf(error), code: (error as { code?: string }).code }),
      ),
    REST_MS,
  );
  const watch = (): (() => void) => {
    reload();
    return changes.subscribe((event) => {
      if (!event || concerns?.(event)) reload();
    });
  };
  return { state, reload, watch };
}

export interface Page<Item> {
  items: Item[];
  nextCursor: string | null;
  total?: number;
}

export interface Pages<Item> extends Resource<Page<Item>> {
  older?: () => void;
  newer?: () => void;
}

/**
 * One page of a list at a time. The cursors that led to it are in the address, so Back returns to it.
 * Only the first page follows events, since the older ones gain nothing.
 */
export function usePages<Item>(
  load: (cursor: string | undefined) => Promise<Page<Item>>,
  concerns: Concerns,
): Pages<Item> {
  const { query } = useValue(route);
  const cursors = query.pages?.split(' ') ?? [];
  const cursor = cursors.at(-1);
  const resource = useResource(JSON.stringify(query), () => load(cursor), cursor ? undefined : concerns);
  const next = resource.data?.nextCursor;
  const goTo = (trail: string[]) => () => setFilters({ pages: trail.join(' ') });
  return {
    ...resource,
    older: next ? goTo([...cursors, next]) : undefined,
    newer: cursor ? goTo(cursors.slice(0, -1)) : undefined,
  };
}
