import { type ByteSource, type NamedFile, TranscriptError } from '../transcript/index.js';

// A boundary has at most 70 characters. No transcript starts like this, so the content type need not be trusted.
const OPENING = /^(--[^\r\n]{1,70})\r\ncontent-/i;
const OPENING_BYTES = 128;
const END_OF_HEADERS = '\r\n\r\n';

/**
 * The files of a multipart form, in order, or undefined for any other body. They are views of its bytes:
 * `Response.formData` would copy them, and cannot be awaited in a worker's task.
 */
export function filesOfForm(source: ByteSource): NamedFile[] | undefined {
  const boundary = OPENING.exec(source.read(0, OPENING_BYTES).toString('latin1'))?.[1];
  if (boundary === undefined) return undefined;
  const body = source.read(0, source.size);
  const delimiter = `\r\n${boundary}`;
  const files: NamedFile[] = [];
  for (let start = boundary.length; body.toString('latin1', start, start + 2) !== '--'; ) {
    const content = body.indexOf(END_OF_HEADERS, start);
    const end = content === -1 ? -1 : body.indexOf(delimiter, content + END_OF_HEADERS.length, 'latin1');
    // A form that was cut short could lack the very file that changes the verdict.
    if (end === -1)
      throw new TranscriptError('unknown_format', 'The form has no closing boundary. Send it again, whole.');
    const [, name = ''] = /filename="([^"]*)"/i.exec(body.toString('utf8', start, content)) ?? [];
    files.push({ name, bytes: body.subarray(content + END_OF_HEADERS.length, end) });
    start = end + delimiter.length;
  }
  return files;
}
