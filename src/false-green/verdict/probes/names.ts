/** Words by which a bare program is known to be the project's own. Few turns ask, so paths are split only then. */
export class ProjectNames {
  readonly #names: string[] = [];
  readonly #paths: string[] = [];
  #known: Set<string> | undefined;

  add(name: string): void {
    this.#names.push(name);
  }

  /** A program that shares its name with a folder or a file of the project is taken for the project's own. */
  addPath(path: string): void {
    this.#paths.push(path);
  }

  has(name: string): boolean {
    const known = (this.#known ??= new Set());
    for (const added of this.#names.splice(0)) known.add(added);
    for (const path of this.#paths.splice(0))
      for (const segment of path.toLowerCase().split('/')) {
        const stem = segment.replace(/^\./, '').split('.', 1)[0] ?? '';
        for (const part of [stem, stem.replaceAll('_', '-'), ...stem.split(/[-_]/)])
          if (part.length > 1) known.add(part);
      }
    return known.has(name);
  }
}
