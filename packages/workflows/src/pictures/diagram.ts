// The product's files, folders or communities as boxes and arrows, for the formats that cannot be opened further.
import path from 'node:path';
import type { CodeMap, MappedFile } from '@reforge/analysis/internal';

/** Finest first. */
export const DIAGRAM_LEVELS = ['file', 'folder', 'community'] as const;
export type DiagramLevel = (typeof DIAGRAM_LEVELS)[number];

/** Boxes and arrows, before they are put into any format. */
export interface Diagram {
  /** Boxes with the same `group` are drawn in one frame. */
  boxes: { label: string; group?: string }[];
  /** Between indexes into `boxes`. A `cut` holds an import that must go to undo a cycle. */
  arrows: { from: number; to: number; cut?: boolean }[];
}

export function diagramOf(map: Omit<CodeMap, 'root'>, level: DiagramLevel): Diagram {
  const { files, symbols, imports, uses, communities, cycles } = map;
  const boxes: Diagram['boxes'] = [];
  const indexes = new Map<string | number, number>();
  const boxOfFile = (file: MappedFile) => {
    const folder = path.posix.dirname(file.path);
    const key = { file: file.path, folder, community: file.community }[level];
    if (!file.product || key === undefined) return undefined;
    if (!indexes.has(key)) {
      indexes.set(key, boxes.length);
      if (level === 'file')
        boxes.push({ label: path.posix.basename(file.path), ...(folder !== '.' && { group: folder }) });
      else boxes.push({ label: level === 'folder' ? folder : communities.find(({ id }) => id === key)!.name });
    }
    return indexes.get(key);
  };
  const fileBoxes = files.map(boxOfFile);
  const boxOf = (id: number): number | undefined => {
    const symbol = symbols[id - files.length];
    return symbol ? (symbol.test ? undefined : boxOf(symbol.parent)) : fileBoxes[id];
  };
  const cuts = new Set(cycles.flatMap((cycle) => cycle.cuts.map(({ from, to }) => `${from}\0${to}`)));
  const arrows = new Map<number, Diagram['arrows'][number]>();
  for (const [user, used] of [...imports, ...uses]) {
    const [from, to] = [boxOf(user), boxOf(used)];
    if (from === undefined || to === undefined || from === to) continue;
    const key = from * boxes.length + to;
    if (cuts.has(`${files[user]?.path}\0${files[used]?.path}`)) arrows.set(key, { from, to, cut: true });
    else if (!arrows.has(key)) arrows.set(key, { from, to });
  }
  return { boxes, arrows: [...arrows].sort(([a], [b]) => a - b).map(([, arrow]) => arrow) };
}
