import type { ComponentChildren, VNode } from 'preact';
import { clock } from '../state/clock.js';
import { useValue } from '../state/value.js';
import { countdown, duration, type Label } from '../words.js';
import { Icon } from './icons.js';

export function Badge({ text, tone }: Label): VNode {
  return <span class={`badge ${tone}`}>{text}</span>;
}

interface HeaderProps {
  title: ComponentChildren;
  lead?: ComponentChildren;
  back?: [text: string, link: string];
  children?: ComponentChildren;
}

export function PageHeader({ title, lead, back, children }: HeaderProps): VNode {
  return (
    <header class="page-header">
      {back && (
        <a class="back" href={back[1]}>
          <Icon name="back" />
          {back[0]}
        </a>
      )}
      <div class="page-title">
        <h1>{title}</h1>
        {lead && <p class="muted">{lead}</p>}
      </div>
      {children}
    </header>
  );
}

export function Panel(props: { title: string; aside?: ComponentChildren; children: ComponentChildren }): VNode {
  return (
    <section class="card panel" aria-label={props.title} tabIndex={-1}>
      <header>
        <h2>{props.title}</h2>
        {props.aside}
      </header>
      {props.children}
    </section>
  );
}

/** Names and values. A fact with no value is left out. */
export function Facts({ facts }: { facts: Record<string, ComponentChildren> }): VNode {
  const given = Object.entries(facts).filter(([, value]) => value);
  return (
    <dl class="facts">
      {given.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Ago({ at }: { at: string }): VNode {
  const ms = useValue(clock) - Date.parse(at);
  return (
    <time dateTime={at} title={new Date(at).toLocaleString()}>
      {ms < 60_000 ? 'just now' : `${duration(ms)} ago`}
    </time>
  );
}

export function TimeOfDay({ at }: { at: string }): VNode {
  return <time dateTime={at}>{new Date(at).toLocaleTimeString()}</time>;
}

export function When({ at }: { at: string }): VNode {
  return <time dateTime={at}>{new Date(at).toLocaleString([], { dateStyle: 'medium', timeStyle: 'medium' })}</time>;
}

export function TimeLeft({ until }: { until: string }): VNode {
  const ms = Date.parse(until) - useValue(clock);
  return (
    <span class={ms < 60_000 ? 'time-left urgent' : 'time-left'} role="timer">
      <Icon name="clock" />
      {countdown(ms)} left
    </span>
  );
}
