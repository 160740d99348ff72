// The repository's files, and the one way in which analysis reads manifests and configs.
import { messageOf, ReforgeError } from '@reforge/host/internal';
import { groupBy } from './collections.ts';
import { type Layout, layOut, type Member, memberAt } from './members.ts';
import { baseName, folderOf, joinPath } from './paths.ts';
import { decoded, readBytes, type Unreadable } from './read-file.ts';

/** Something that could not be read or resolved, and so may change an answer. */
export interface BlindSpot {
  file: string;
  reason: string;
}

/** Contents that stand in for those on disk, by path. Null stands for no file. */
export type Overlay = ReadonlyMap<string, Uint8Array | null>;

/** A file that the listing leaves out, and that is in the tree because it can use the listed ones. */
export interface Guest {
  /** `nested` is in a submodule or another repository, `absent` outside a sparse checkout, `link` a listed file's copy. */
  kind: 'vendored' | 'ignored' | 'nested' | 'absent' | 'link';
  /** Its path with links followed. */
  real: string;
  bytes: Uint8Array;
}

export function mayHoldSecrets(guest: Guest | undefined): boolean {
  return guest?.kind === 'ignored' || guest?.kind === 'nested';
}

export interface TreeParts {
  overlay?: Overlay;
  /** Each link's target, or null if it has none in the repositories. */
  links?: ReadonlyMap<string, string | null>;
  guests?: ReadonlyMap<string, Guest>;
}

/** A tree is replaced when a path comes or goes or a consulted file changes, so what is derived from one stays true. */
export class FileTree {
  /** Absolute. */
  readonly top: string;
  readonly layout: Layout;
  /** Sorted, without Reforge's own files, and with only the guests among those that are vendored or ignored. */
  readonly paths: readonly string[];
  /** Manifests and configs that could not be understood, with the reason. */
  readonly problems = new Map<string, string>();
  readonly links: ReadonlyMap<string, string | null>;
  readonly guests: ReadonlyMap<string, Guest>;
  readonly overlay: Overlay | undefined;
  readonly #consulted = new Map<string, string | undefined>();
  readonly #all: Set<string>;
  readonly #byName: Map<string, string[]>;
  readonly #byFolder: Map<string, string[]>;
  readonly #folders = new Set(['']);

  constructor(place: string | Layout, paths: readonly string[], { overlay, links, guests }: TreeParts = {}) {
    this.layout = typeof place === 'string' ? layOut(place, []) : place;
    this.top = this.layout.top;
    this.overlay = overlay;
    this.paths = paths;
    this.links = links ?? new Map();
    this.guests = guests ?? new Map();
    this.#all = new Set(paths);
    this.#byName = groupBy(paths, baseName);
    this.#byFolder = groupBy(paths, folderOf);
    for (const leaf of this.#byFolder.keys()) {
      for (let folder = leaf; !this.#folders.has(folder); folder = folderOf(folder)) this.#folders.add(folder);
    }
  }

  has(path: string): boolean {
    return this.#all.has(path);
  }

  /** The path that this one stands for, if it is a link or lies in a linked folder. */
  follow(path: string): string {
    if (this.links.size === 0) return path;
    for (let link = path; link !== ''; link = folderOf(link)) {
      const target = this.links.get(link);
      if (typeof target === 'string') return this.follow(joinPath(target, path.slice(link.length + 1)));
    }
    return path;
  }

  /** Whether it is a guest that this repository's git does not have on disk. No answer is about it, and no plan edits it. */
  isAway(path: string): boolean {
    return this.guests.size > 0 && (this.guests.get(path)?.kind ?? 'vendored') !== 'vendored';
  }

  /** Whether it is a guest that may hold secrets, so that nothing of its text may be shown. */
  isPrivate(path: string): boolean {
    return mayHoldSecrets(this.guests.get(path));
  }

  /** The repository that holds a path. */
  memberAt(path: string): Member | undefined {
    return memberAt(this.layout.members, path);
  }

  hasFolder(folder: string): boolean {
    return this.#folders.has(folder);
  }

  /** Every path whose last part is `name`. */
  named(name: string): readonly string[] {
    return this.#byName.get(name) ?? [];
  }

  /** The files directly in a folder. */
  filesIn(folder: string): readonly string[] {
    return this.#byFolder.get(folder) ?? [];
  }

  /** Undefined if the file is not in the tree, or cannot be read; the latter is noted as a problem. */
  read(path: string): string | undefined {
    if (!this.has(path)) return undefined;
    if (!this.#consulted.has(path)) {
      const text = this.peek(path);
      if (typeof text !== 'string') this.problems.set(path, text.reason);
      this.#consulted.set(path, typeof text === 'string' ? text : undefined);
    }
    return this.#consulted.get(path);
  }

  /** Whether the tree still holds although the file was touched: it has the file, and never read it or read the same. */
  isUnaffectedBy(path: string): boolean {
    return this.has(path) && (!this.#consulted.has(path) || this.#consulted.get(path) === this.peek(path));
  }

  wasConsulted(path: string): boolean {
    return this.#consulted.has(path);
  }

  /** A file's text as it is now. Nothing that is kept with the tree may depend on it. */
  peek(path: string): string | Unreadable {
    return decoded(this.bytesOf(path));
  }

  bytesOf(path: string): Uint8Array | Unreadable {
    return this.overlay?.get(path) ?? this.guests.get(path)?.bytes ?? readBytes(`${this.top}/${path}`);
  }

  /** Reads and parses a file. If `parse` throws, that is noted as a problem and the result is undefined. */
  parse<T>(path: string, parse: (text: string, path: string) => T): T | undefined {
    const text = this.read(path);
    try {
      return text === undefined ? undefined : parse(text, path);
    } catch (error) {
      this.problems.set(path, error instanceof ReforgeError ? error.problem : messageOf(error).split('\n')[0]!);
      return undefined;
    }
  }
}
