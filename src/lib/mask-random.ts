// Tells a word that looks like a credential from the paths, revisions, ids and identifiers that look a little like one.

const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/gi;
const ULID = /^[0-7][\dA-HJKMNP-TV-Z]{25}$/;
/** An id says what it is of, as in `toolu_01A…` and `sha512-…`. */
const NAMED_ID =
  /^(?:toolu|srvtoolu|call|msg|req|resp|run|thread|chatcmpl|session|ses|gate|review|verdict|rule|rev|token|evt|cus|ch|pi|sub|price|prod|acct|dpl|prj|user|org|sha\d+)[_-]/;
const ID_BEFORE =
  /(?:\b|_)(?:[iI][dD]s?|sha\d*|md5(?:sum)?|hash|digest|checksum|commit|revision|trace|etag)\W{1,4}$|[a-z]Id\W{1,4}$/;
/** Digits that belong to ordinary words and units. */
const IDIOMS = /e2e|i18n|l10n|a11y|k8s|[23]d|2fa|\d(?:st|nd|rd|th|xx|px|bit|[kmg]b?|m?s|x|p)(?![a-z])/g;
// Objects, revisions and digests.
const HEX_ID_LENGTHS = new Set([24, 40, 64, 128]);

export const MAY_BE_RANDOM = /\d|[a-z][A-Z]/;

/** `before` is the text that leads up to the word. */
export function looksLikeCredential(word: string, before: string): boolean {
  if (!MAY_BE_RANDOM.test(word) || /^\$[A-Z_]+\b/.test(word) || NAMED_ID.test(word) || ID_BEFORE.test(before)) {
    return false;
  }
  const bare = word.replace(UUID, '');
  // A link's last part can be the whole credential, as a webhook's is.
  if (bare.startsWith('//')) return bare.split('/').some((part) => /^[\w-]{32,}$/.test(part) && isScrambled(part));
  if (isPath(bare)) return false;
  const pieces = bare.split(/[^A-Za-z\d]+/);
  const isWordy = pieces.some((piece) => /^[A-Z]?[a-z]{4,}$/.test(piece));
  return pieces.some(isRandom) || isPassword(bare) || (!isWordy && bare.length >= 20 && isScrambled(pieces.join('')));
}

/** Base64 has slashes too, but no plain word between two of them. */
function isPath(word: string): boolean {
  const hasEnding = /\.[a-z][a-z\d]{0,5}$/.test(word) && !/[!#$%^]/.test(word);
  return hasEnding || (word.includes('/') && /(?:^|\/)(?:[.~]|[A-Z]?[a-z][a-z_-]{2,}\d?(?:[/.]|$))/.test(word));
}

function isRandom(piece: string): boolean {
  if (piece.length < 8 || ULID.test(piece)) return false;
  if (/^(?:0x)?(?:[\da-f]+|[\dA-F]+)$/.test(piece)) {
    return piece.length >= 32 && !HEX_ID_LENGTHS.has(piece.replace(/^0x/, '').length);
  }
  if (/^(?:[a-z\d]+|[A-Z\d]+)$/.test(piece)) return digitRuns(piece) >= (piece.length < 12 ? 5 : 3);
  return isScrambled(piece);
}

/** Mixed case that does not fall into words, as an identifier's does. */
function isScrambled(text: string): boolean {
  if (!/[a-z]/.test(text) || !/[A-Z]/.test(text)) return false;
  const plain = text.replace(IDIOMS, '');
  const digits = digitRuns(plain);
  if (digits >= 4 || /[A-Za-z]\d+[a-z]/.test(plain)) return true;
  const words = plain.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? [];
  const inWords = words.filter((word) => word.length >= 3 && /[aeiouy]/i.test(word) && !/[^aeiouy]{5}/i.test(word));
  const isMostlyScraps = inWords.join('').length < 0.55 * words.join('').length;
  return isMostlyScraps && words.length >= (digits > 0 ? 4 : 7);
}

/** What people choose: a word with a digit and a sign, or one that calls itself a password. */
function isPassword(word: string): boolean {
  if (!/\d/.test(word)) return false;
  if (/p[a@4][s$5]{2}w[o0]r?d\W?\d|p[@4][s$5]{2}|passw0|s3cr[e3]t|secr3t|secret\d{2}|hunter2/i.test(word)) return true;
  const unversioned = word.replace(/[@#][v^~]?\d+(?:\.\w+)+$|@v\d+$|#L?\d{1,5}$/, '');
  return /[A-Z]/.test(word) && /[a-z]/.test(word) && /[A-Za-z\d][!@#$]/.test(unversioned) && !/\$[A-Z_]{2}/.test(word);
}

function digitRuns(text: string): number {
  return text.match(/\d+/g)?.length ?? 0;
}
