// Finds files and symbols by name, whether or not they are drawn.
import type { PortablePicture } from '@reforge/workflows/internal';
import type { Child } from './dom.ts';
import { note, row, section } from './panels.ts';

interface Entry {
  id: number;
  name: string;
  caption: string;
  lowered: string;
  isProduct: boolean;
}

/** Gives the results panel for a query. A name must have every word; the closest fit in the product comes first. */
export function searcher(picture: PortablePicture, go: (id: number) => void): (query: string) => Child[] {
  let entries: Entry[] | undefined;
  return (query) => {
    entries ??= entriesOf(picture);
    const words = query.toLowerCase().trim().split(/\s+/);
    const last = words.at(-1)!;
    const isWhole = ({ lowered }: Entry) =>
      lowered === last || lowered.endsWith(`.${last}`) || lowered.endsWith(`/${last}`);
    const rankOf = (entry: Entry) => (isWhole(entry) ? 0 : 2) + (entry.isProduct ? 0 : 1);
    const found = entries
      .filter(({ lowered }) => words.every((word) => lowered.includes(word)))
      .map((entry) => ({ ...entry, rank: rankOf(entry) }))
      .sort((a, b) => a.rank - b.rank || a.name.length - b.name.length);
    if (found.length === 0) return [note('No file or symbol has that name.')];
    return [section('Results', found, ({ id, name, caption }) => row(() => go(id), name, caption), 30)];
  };
}

function entriesOf({ files, symbols }: PortablePicture): Entry[] {
  const fileOf = (id: number): (typeof files)[number] => files[id] ?? fileOf(symbols[id - files.length]!.parent);
  const named = [
    ...files.map(({ path, language }) => ({ name: path, caption: `${language} file` })),
    ...symbols.map(({ name, kind, parent, line }) => ({ name, caption: `${kind} · ${fileOf(parent).path}:${line}` })),
  ];
  return named.map((it, id) => ({
    ...it,
    id,
    lowered: it.name.toLowerCase(),
    isProduct: fileOf(id).product,
  }));
}
