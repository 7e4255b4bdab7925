import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { ActivityPage } from './pages/activity.js';
import { CheckPage } from './pages/check.js';
import { FormatsPage } from './pages/formats.js';
import { GatePage } from './pages/gate.js';
import { GatesPage } from './pages/gates.js';
import { HealthPage } from './pages/health.js';
import { InboxPage } from './pages/inbox.js';
import { RulePage, RulesPage } from './pages/rules.js';
import { VerdictPage } from './pages/verdict.js';
import { VerdictsPage } from './pages/verdicts.js';
import { Choice } from './parts/filters.js';
import { Brand, Icon, type IconName } from './parts/icons.js';
import { Empty, OutdatedNotice } from './parts/states.js';
import { Visible } from './parts/text.js';
import { type Me, signOut } from './state/account.js';
import { inbox, watchInbox } from './state/inbox.js';
import { connection, goLive } from './state/live.js';
import { linkTo, type Route, rememberList, route } from './state/route.js';
import { theme } from './state/theme.js';
import { tidyWhenIdle } from './state/tidy.js';
import { useValue } from './state/value.js';

interface Section {
  name: IconName;
  title: string;
  List: (props: Pick<Route, 'query'>) => VNode;
  Item?: (props: { id: string }) => VNode;
}

const SECTIONS: Section[] = [
  { name: 'inbox', title: 'Inbox', List: InboxPage },
  { name: 'gates', title: 'Gates', List: GatesPage, Item: GatePage },
  { name: 'verdicts', title: 'Verdicts', List: VerdictsPage, Item: VerdictPage },
  { name: 'rules', title: 'Rules', List: RulesPage, Item: RulePage },
  { name: 'check', title: 'Check', List: CheckPage, Item: FormatsPage },
  { name: 'activity', title: 'Activity', List: ActivityPage },
  { name: 'health', title: 'Health', List: HealthPage },
];

const THEMES: [string, string][] = [
  ['auto', 'Auto'],
  ['light', 'Light'],
  ['dark', 'Dark'],
];
const CONNECTIONS = { connecting: 'Connecting', live: 'Live', offline: 'Offline' };

export function Shell({ me }: { me: Me }): VNode {
  const { page, id, query } = useValue(route);
  const section = SECTIONS.find(({ name }) => name === page);
  const main = useRef<HTMLElement>(null);
  useEffect(watchInbox, []);
  useEffect(goLive, []);
  useEffect(tidyWhenIdle, []);
  useLayoutEffect(() => {
    if (section && !id) rememberList(section.title);
  }, [section, id, query]);
  // As a page load would, for keyboards and screen readers, unless a list has selected the item that was left.
  useLayoutEffect(() => {
    if (document.activeElement?.closest('main > *')) return;
    main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [page, id]);
  return (
    <div class="shell">
      <header class="side">
        <Brand />
        <Navigation current={section} />
        <Account me={me} />
      </header>
      <main ref={main} tabIndex={-1} aria-label={section?.title}>
        {section && (id && section.Item ? <section.Item key={id} id={id} /> : <section.List query={query} />)}
        {!section && (
          <Empty icon="alert" title="There is no such page">
            <a href={linkTo('')}>Go to the inbox</a>
          </Empty>
        )}
      </main>
      <OutdatedNotice />
    </div>
  );
}

function Navigation({ current }: { current?: Section }): VNode {
  const waiting = useValue(inbox).rows?.filter(({ gate }) => gate.needsHuman).length ?? 0;
  useEffect(() => {
    document.title = `${waiting > 0 ? `(${waiting}) ` : ''}${current?.title ?? 'Not found'} · Proofgate`;
  }, [waiting, current]);
  return (
    <nav aria-label="Pages">
      {SECTIONS.map(({ name, title }) => (
        <a key={name} href={linkTo(name)} aria-current={name === current?.name ? 'page' : undefined}>
          <Icon name={name} />
          {title}
          {name === 'inbox' && waiting > 0 && (
            <span class="count">
              {waiting}
              <span class="sr-only"> waiting for a human</span>
            </span>
          )}
        </a>
      ))}
    </nav>
  );
}

function Account({ me }: { me: Me }): VNode {
  const state = useValue(connection);
  return (
    <div class="account">
      <p class={`connection ${state}`}>{CONNECTIONS[state]}</p>
      <Choice label="Theme" value={useValue(theme)} options={THEMES} onChoose={(chosen) => theme.set(chosen)} />
      <p class="me">
        <span class="strong">
          <Visible text={me.name} />
        </span>
        <span class="muted">{me.role}</span>
      </p>
      <button type="button" class="quiet" aria-label="Sign out" title="Sign out" onClick={() => signOut()}>
        <Icon name="leave" />
      </button>
    </div>
  );
}
