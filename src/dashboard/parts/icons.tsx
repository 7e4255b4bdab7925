import type { VNode } from 'preact';

const PATHS = {
  inbox: 'M3 13l3-8h12l3 8v6H3zM3 13h5l1.5 3h5l1.5-3h5',
  gates: 'M5 20v-9a7 7 0 0 1 14 0v9M3 20h18M12 4v16',
  verdicts: 'M5 21V4M5 5h13l-3 4 3 4H5',
  rules: 'M9 6h11M9 12h11M9 18h11M4 6h1M4 12h1M4 18h1',
  check: 'M12 15V4M8 8l4-4 4 4M4 15v5h16v-5',
  activity: 'M5 20v-7M12 20V4M19 20V9',
  health: 'M3 12h4l3-7 4 14 3-7h4',
  tick: 'M5 12.5l4.5 4.5L19 7',
  clock: 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 7.5V12l3 2',
  alert: 'M12 4l9 16H3zM12 10v4M12 17v.1',
  back: 'M14 6l-6 6 6 6',
  leave: 'M10 4H5v16h5M15 8l4 4-4 4M19 12H9',
};
export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

export function Brand(): VNode {
  return (
    <span class="brand">
      <img src="icon.svg" alt="" width={26} height={26} />
      Proofgate
    </span>
  );
}
