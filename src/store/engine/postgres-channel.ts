import pg from 'pg';

const CHANNEL = 'proofgate';
const RECONNECT_MS = 1000;
// Under load one announcement stands for all the commits of this long.
const QUIET_MS = 10;

/**
 * Replicas tell each other that the log has grown. They do so after the commit, because PostgreSQL commits the
 * transactions that NOTIFY one at a time. An announcement that is lost costs only the wait for the feed's next poll.
 */
export function joinChannel(options: pg.ClientConfig, onChange: () => void): { announce(): void; leave(): void } {
  let client: pg.Client;
  let retry: NodeJS.Timeout | undefined;
  let state: 'idle' | 'quiet' | 'due' = 'idle';

  function connect(): void {
    const own = new pg.Client(options);
    client = own;
    own.on('notification', onChange).on('error', () => {});
    own.once('end', () => {
      retry = setTimeout(connect, RECONNECT_MS);
    });
    own
      .connect()
      .then(() => own.query(`LISTEN ${CHANNEL}`))
      .then(onChange, () => own.end());
  }

  function announce(): void {
    if (state !== 'idle') {
      state = 'due';
      return;
    }
    state = 'quiet';
    const rest = (): void => void setTimeout(endQuiet, QUIET_MS).unref();
    client.query(`NOTIFY ${CHANNEL}`).then(rest, rest);
  }

  function endQuiet(): void {
    const isDue = state === 'due';
    state = 'idle';
    if (isDue) announce();
  }

  connect();
  return {
    announce,
    leave() {
      clearTimeout(retry);
      void client.removeAllListeners('end').end();
    },
  };
}
