// Which names announce a secret, and which values are none whatever their name.

/** Anywhere in a name, these say that its value is a secret. */
const PLAIN = /passw(?:or)?d|passphrase|secret|token|credential|(?:api|access|private|auth|account|master)key/;
/** These say so only as a name's last word, where they can also mean something else. */
const LAST_WORDS = new Set(
  'pass pw pwd key auth authorization cred creds pin otp totp pat psk salt sig signature jwt bearer cookie sessionid'.split(
    ' ',
  ),
);
const JOINED =
  /^(?:ssh|store|key|db|pg|user|admin|root|require|redis|mysql|smtp|master|new|old|(?:src|dest)\w+)(?:pass|pwd|pw|auth)$|^pass(?:in|out|code)$/;
/** As a name's last word, these say that the value only describes a secret or points to it. */
const ABOUT = new Set(
  `file files path dir name names id ids arn ref url uri endpoint type stdin fd env length count limit ttl expiry timeout
   policy helper store manager tokens tokenizer`.split(/\s+/),
);
const OTHER_KEYS = /^(?:sort|cache|primary|foreign|partition|public|pub|idempotency|object|row|host|issue|project)$/;

/** `sure` for `DB_PASSWORD` or `apiKey`, and `likely` for a bare `pass` or `key`. */
export function secretNaming(name: string): 'sure' | 'likely' | undefined {
  const words = name.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g)?.map((word) => word.toLowerCase()) ?? [];
  const last = words.at(-1) ?? '';
  if (ABOUT.has(last) || /^(?:no|ask|with|use|show|verify)$/.test(words[0] ?? '')) return undefined;
  if (PLAIN.test(words.join('')) || JOINED.test(last)) return 'sure';
  if (!LAST_WORDS.has(last) || (last === 'key' && OTHER_KEYS.test(words.at(-2) ?? ''))) return undefined;
  return words.length > 1 ? 'sure' : 'likely';
}

/** A variable, a file, a switch or a small number. */
export function isHarmless(value: string): boolean {
  return (
    /^(?:\$[A-Z_][A-Z\d_]*$|\$[({]|\$env:|\{\{? ?[\w.]+ ?\}|\d>|%\w+%$|\[masked\]$|(?:true|false|null|none|lambda|yes|no|\d{0,3}|-)$)/.test(
      value,
    ) ||
    /^@?(?:~|\.{1,2})?\/[a-z.][a-z\d._-]*(?:\/[\w.@ -]*)*$/.test(value) ||
    /^[\w./-]+\.(?:pem|key|crt|pub|p12|jks|json|ya?ml|txt|env|[cm]?[jt]sx?|py|go|rs|md)$/.test(value)
  );
}
