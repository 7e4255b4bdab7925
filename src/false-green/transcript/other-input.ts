// Names an input that is no transcript, so that the error can say what was given.

/** By the first bytes, read as Latin-1. */
const BINARY: [RegExp, string][] = [
  [/^\x89PNG/, 'a PNG picture'],
  [/^\xff\xd8\xff/, 'a JPEG picture'],
  [/^GIF8[79]a/, 'a GIF picture'],
  [/^RIFF.{4}WEBP/s, 'a WebP picture'],
  [/^(?:.{4}ftyp(?:hei[cx]|mif1|avif)|II\*\0|MM\0\*|BM.{4}\0{4})/s, 'a picture'],
  [/^(?:.{4}ftyp|RIFF.{4}(?:WAVE|AVI )|ID3|OggS|fLaC|.E\xdf\xa3)/s, 'an audio or video file'],
  [/^%PDF-/, 'a PDF document'],
  [/^PK.{28}\[Content_Types\]/s, 'an Office document'],
  [/^PK..(?:.\0|\0)/s, 'a zip archive'],
  [/^.{257}ustar/s, 'a tar archive'],
  [/^(?:.\x8b|BZh\d1AY|\xfd7zXZ|\(\xb5\/\xfd|7z\xbc\xaf|Rar!)/s, 'a compressed archive'],
  [/^SQLite format 3/, 'an SQLite database'],
  [/^(?:\xff\xfe|\xfe\xff|[{[]\0)/, 'text in UTF-16'],
  [/^[^{[\n][^\n]*\0/, 'a binary file'],
];

const SPEAKER = /^[#*>[ \t]*(?:user|human|assistant|ai|claude|chatgpt|you)\b[*\] \t]*(?::|$)/gim;

const TEXT: [RegExp, string][] = [
  [/^<(?:\?xml[^>]*>\s*<)?svg/i, 'an SVG picture'],
  [/^<(?:!doctype html|html)/i, 'an HTML page'],
  [/^<\?xml/, 'an XML document'],
  [/^(?:diff --git |--- \S)/, 'a diff'],
];

export function binaryKind(head: Buffer): string | undefined {
  const bytes = head.toString('latin1');
  return /^(?:\xef\xbb\xbf)?\s*[{[]\s*["{]/.test(bytes) ? undefined : BINARY.find(([mark]) => mark.test(bytes))?.[1];
}

export function textKind(head: Buffer): string {
  const text = new TextDecoder().decode(head).trimStart();
  if (text.match(SPEAKER)) return 'a conversation as plain text ("User: … Assistant: …"), which records no tool calls';
  return TEXT.find(([mark]) => mark.test(text))?.[1] ?? 'plain text';
}
