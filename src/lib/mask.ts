const MASK = '[masked]';

// Every repeat below is bounded or anchored by a literal, so masking takes linear time.
const VALUE = String.raw`(?:\\?"[^"\n]{1,4096}"|'[^'\n]{1,4096}'|[^\s"'&;|,]+)`;
const SECRET_NAME = String.raw`(?:secret|token|passw(?:or)?d|passphrase|(?:api|access|private|auth)[_-]?key|credentials?|[_-](?:key|pass|pwd|auth)\b)`;

/** Secrets that can be told by their own shape. */
const SHAPES = [
  /-----BEGIN [A-Z ]{0,40}PRIVATE KEY-----[\s\S]*?(?:-----END [A-Z ]{0,40}PRIVATE KEY-----|$)/g,
  /\b(?:pg[a-z]{0,6}_|gh[opsur]_|github_pat_|glpat-|npm_|hf_|xox[a-z]-|[sr]k_(?:live|test)_|sk-|AIza)[\w-]{16,}/g,
  /\bwhsec_[\w+/=]{16,}/g,
  /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/g,
  /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g,
];

/** Secrets that can be told by what stands before them, which is the first group and is kept. */
const PLACES = [
  /(:\/\/)[^\s/@]{1,1024}(?=@)/g,
  /(hooks\.slack\.com\/services\/)[\w/]+/g,
  /((?:authorization|cookie)\\?["']?:[ \t]{0,4}\\?["']?)[^"'\n]+/gi,
  /(\bbearer[ \t]{1,4})[\w.~+/=-]{8,}/gi,
  new RegExp(String.raw`(${SECRET_NAME}\w{0,32}\\?["']?[ \t]{0,4}[=:][ \t]{0,4})${VALUE}`, 'gi'),
  new RegExp(String.raw`(--[\w-]{0,32}?${SECRET_NAME}[ \t]{1,4})(?!-)${VALUE}`, 'gi'),
  new RegExp(String.raw`(\s(?:-u|--user)[ =]?["']?[^\s:"']{1,128}:)${VALUE}`, 'g'),
  new RegExp(String.raw`(\b(?:mysql\w{0,8}|mariadb|sshpass|login)\b[^\n|;&]{0,200}?\s-p ?)${VALUE}`, 'g'),
];

/** Hides what looks like a credential. It goes by shape and by name, so an unlabelled random word gets through. */
export function maskSecrets(text: string): string {
  let masked = text;
  for (const shape of SHAPES) masked = masked.replace(shape, MASK);
  for (const place of PLACES) masked = masked.replace(place, `$1${MASK}`);
  return masked;
}

// Enough past the cut that a secret which straddles it is still recognised.
const OVERLAP = 4096;

/** Masked and cut short, for logs and reasons. */
export function excerpt(text: string, length = 1000): string {
  const masked = maskSecrets(text.slice(0, length + OVERLAP));
  const isCut = masked.length > length || text.length > length + OVERLAP;
  return isCut ? `${masked.slice(0, length)}…`.toWellFormed() : masked;
}

/** A copy of plain JSON data with every string masked. */
export function maskDeep<T>(value: T): T {
  return JSON.parse(
    JSON.stringify(value, (_key, item: unknown) => (typeof item === 'string' ? maskSecrets(item) : item)),
  ) as T;
}
