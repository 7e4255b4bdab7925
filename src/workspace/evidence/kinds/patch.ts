const ESCAPES: Record<string, string> = {
  '\x07': 'a',
  '\b': 'b',
  '\t': 't',
  '\n': 'n',
  '\v': 'v',
  '\f': 'f',
  '\r': 'r',
  '"': '"',
  '\\': '\\',
};

/** A path as git writes it in a patch's header. */
function quoted(path: string): string {
  const escaped = path.replace(
    /[\x00-\x1f"\\\x7f]/g,
    (character) => `\\${ESCAPES[character] ?? character.charCodeAt(0).toString(8).padStart(3, '0')}`,
  );
  return escaped === path ? path : `"${escaped}"`;
}

/**
 * The parts of a patch that are about exactly these files. A pathspec cannot say that: a name also matches all that
 * was under a folder of that name, secrets included. Lines of content start with a sign, so none can pass for a header.
 */
export function sectionsFor(files: string[], patch: string): { text: string; isWhole: boolean } {
  const fileByHeader = new Map(
    files.flatMap((file) => [
      [`diff --git ${quoted(`a/${file}`)} ${quoted(`b/${file}`)}`, file],
      [`* Unmerged path ${file}`, file],
    ]),
  );
  const missing = new Set(files);
  let text = '';
  for (const section of patch.split(/(?<=\n)(?=diff --git |\* Unmerged path )/)) {
    const file = fileByHeader.get(section.slice(0, section.indexOf('\n')));
    if (file === undefined) continue;
    missing.delete(file);
    text += section;
  }
  return { text, isWhole: missing.size === 0 };
}
