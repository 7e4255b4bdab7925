import { Value } from './value.js';

export type Query = Record<string, string | undefined>;

/** `#/PAGE/ID?QUERY` */
export interface Route {
  page: string;
  id?: string;
  query: Query;
}

function read(): Route {
  const [, path = '', search] = /^#?\/?([^?]*)(.*)$/s.exec(location.hash) ?? [];
  const [page, id] = path.split('/');
  return { page: page || 'inbox', id: id || undefined, query: Object.fromEntries(new URLSearchParams(search)) };
}

export const route = new Value(read());

/** The item whose page was just left, for its list to select. */
export const leftItem = new Value<string | undefined>(undefined);

addEventListener('hashchange', () => {
  leftItem.set(route.get().id);
  route.set(read());
});

export function linkTo(path: string, query: Query = {}): string {
  const search = new URLSearchParams(Object.entries(query).filter((pair): pair is [string, string] => !!pair[1]));
  return `#/${path}${search.size > 0 ? `?${search}` : ''}`;
}

/** Goes there and leaves no trace of the present address in the history. */
export function replaceRoute(link: string): void {
  history.replaceState(null, '', link);
  route.set(read());
}

/** Filters live in the address, so that a filtered list can be shared and reloaded. */
export function setFilters(changed: Query): void {
  const { page, query } = route.get();
  replaceRoute(linkTo(page, { ...query, pages: undefined, ...changed }));
}

const LAST_LIST = 'proofgate.list';

/** An item's page leads back to the list that it was opened from, as that list was left. */
export function rememberList(title: string): void {
  sessionStorage.setItem(LAST_LIST, JSON.stringify([title, location.hash || linkTo('')]));
}

export function lastList(): [title: string, link: string] | undefined {
  return JSON.parse(sessionStorage.getItem(LAST_LIST) ?? 'null') ?? undefined;
}
