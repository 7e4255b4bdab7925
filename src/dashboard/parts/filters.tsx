import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { unwrap } from '../../client/client.js';
import { api } from '../state/account.js';
import { useResource } from '../state/resource.js';
import { route, setFilters } from '../state/route.js';
import { PERIODS } from '../state/scope.js';
import { shortId } from '../words.js';

type Options = [value: string, text: string][];

interface ChoiceProps {
  label: string;
  value: string;
  options: Options;
  onChoose: (value: string) => void;
}

export function Choice({ label, value, options, onChoose }: ChoiceProps): VNode {
  // A filter from the address holds even when it is not on offer, so it must show.
  const all: Options = options.some(([option]) => option === value) ? options : [...options, [value, value]];
  return (
    <label class="field">
      <span>{label}</span>
      <select value={value} onChange={(event) => onChoose(event.currentTarget.value)}>
        {all.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Filter({ name, ...rest }: { name: string } & Pick<ChoiceProps, 'label' | 'options'>): VNode {
  return <Choice {...rest} value={route.get().query[name] ?? ''} onChoose={(value) => setFilters({ [name]: value })} />;
}

/** `byDefault` is the period of a page that always has one. */
export function PeriodFilter({ byDefault }: { byDefault?: string }): VNode {
  const { period = byDefault ?? '', since, until } = route.get().query;
  const moment = (time?: string): string =>
    time ? new Date(time).toLocaleString([], { dateStyle: 'short', timeStyle: 'short' }) : '';
  return (
    <Choice
      label="Period"
      value={(since ?? until) ? `${moment(since)} – ${moment(until)}` : period}
      options={byDefault ? PERIODS : [['', 'Any time'], ...PERIODS]}
      onChoose={(chosen) => setFilters({ period: chosen, since: undefined, until: undefined })}
    />
  );
}

function TextFilter(props: {
  name: string;
  label: string;
  hint: string;
  suggestions?: Options;
  wide?: boolean;
}): VNode {
  const { name, label, hint, suggestions = [], wide } = props;
  const applied = route.get().query[name] ?? '';
  const [draft, setDraft] = useState(applied);
  useLayoutEffect(() => setDraft(applied), [applied]);
  function onInput(text: string): void {
    setDraft(text);
    // A pick from the list and the field's own clear button send no change event.
    if (text === '' || suggestions.some(([value]) => value === text)) setFilters({ [name]: text });
  }
  return (
    <label class={wide ? 'field wide' : 'field'}>
      <span>{label}</span>
      <input
        type="search"
        placeholder={hint}
        list={suggestions.length > 0 ? `${name}-list` : undefined}
        value={draft}
        onInput={(event) => onInput(event.currentTarget.value)}
        onChange={(event) => setFilters({ [name]: event.currentTarget.value.trim() })}
      />
      <datalist id={`${name}-list`}>
        {suggestions.map(([value, text]) => (
          <option key={value} value={value} label={text} />
        ))}
      </datalist>
    </label>
  );
}

/** The filters that both lists have. What they offer comes from the list's own rows. */
export function ListFilters({ list, searches }: { list: 'gates' | 'verdicts'; searches: string }): VNode {
  const facets = useResource(list, () => unwrap(api().GET(`/v1/${list}/facets`))).data;
  const { projects = [], hosts = [], reporters = [], sessions = [] } = facets ?? {};
  const { host, reporter } = route.get().query;
  const named = (names: string[], prefix = ''): Options => names.map((name) => [prefix + name, name]);
  return (
    <>
      <Filter name="project" label="Project" options={[['', 'Any project'], ...named(projects)]} />
      <Choice
        label="Agent"
        value={host ? `host ${host}` : reporter ? `reporter ${reporter}` : ''}
        options={[['', 'Any agent'], ...named(hosts, 'host '), ...named(reporters, 'reporter ')]}
        onChoose={(chosen) =>
          setFilters({ host: /^host (.*)/s.exec(chosen)?.[1], reporter: /^reporter (.*)/s.exec(chosen)?.[1] })
        }
      />
      <PeriodFilter />
      <TextFilter
        name="session"
        label="Session"
        hint="Id or short id"
        suggestions={sessions.map((one) => [shortId(one.id), [one.project, one.host].filter(Boolean).join(' · ')])}
      />
      <TextFilter name="label" label="Label" hint="key=value" />
      <TextFilter name="q" label="Search" hint={searches} wide />
    </>
  );
}
