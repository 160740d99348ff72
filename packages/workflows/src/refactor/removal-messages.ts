// Says in a commit message what a removal took, by kind.
import path from 'node:path';
import { MAX_SUBJECT, type RemovalEdits } from '@reforge/analysis/internal';
import { counted } from '@reforge/host/internal';

const MAX_NAMED = 3;

/** What went of one kind. A whole file has no name. */
interface Section {
  title: string;
  noun: string;
  plural?: string;
  items: { file: string; name?: string }[];
}

/** `files` are those of the plan that the commit holds. */
export function messageFor(plan: RemovalEdits, files: readonly string[]): string {
  const body = sectionsOf(plan, files).map(({ title, items }) => {
    const names = new Map<string, string[]>();
    for (const { file, name } of items) names.set(file, [...(names.get(file) ?? []), ...(name ? [name] : [])]);
    const lines = [...names].map(([file, all]) => (all.length > 0 ? `- ${file}: ${all.join(', ')}` : `- ${file}`));
    return [`${title}:`, ...lines].join('\n');
  });
  return [subjectLine(plan, files), ...body].join('\n\n');
}

export function subjectLine(plan: RemovalEdits, files: readonly string[]): string {
  const sections = sectionsOf(plan, files);
  const place = commonPlace(files);
  // Where not all fits, the first kinds say most.
  const phrases = sections.flatMap((_, left) => {
    const what = listOf(sections.slice(0, sections.length - left).map(countOf)).replace(' ', ' unused ');
    return place === '.' ? what : [`${what} from ${place}`, what];
  });
  const subjects = [...byName(sections), ...phrases].map((it) => `refactor: remove ${it}`);
  const fitting = subjects.find((it) => it.length <= MAX_SUBJECT);
  return fitting ?? `refactor: remove unused code from ${counted(files.length, 'file')}`;
}

/** The file, or the folder that holds them all. */
export function commonPlace(files: readonly string[]): string {
  let place = files[0] ?? '.';
  while (place !== '.' && !files.every((it) => `${it}/`.startsWith(`${place}/`))) place = path.posix.dirname(place);
  return place;
}

function countOf({ items, noun, plural = `${noun}s` }: Section): string {
  return `${items.length} ${items.length === 1 ? noun : plural}`;
}

/** A few things of one kind are named. */
function byName(sections: readonly Section[]): string[] {
  const [only] = sections;
  if (!only || sections.length > 1 || only.items.length > MAX_NAMED) return [];
  const names = [...new Set(only.items.map(({ file, name }) => name ?? file))];
  const noun = names.length > 1 ? (only.plural ?? `${only.noun}s`) : only.noun;
  return [`unused ${only.noun === 'declaration' ? '' : `${noun} `}${names.join(', ')}`];
}

function sectionsOf(plan: RemovalEdits, files: readonly string[]): Section[] {
  const included = new Set(files);
  const deleted = new Set(plan.edits.flatMap(({ file, after }) => (after ? [] : file)));
  const declarations = plan.removed
    .filter(({ file }) => !deleted.has(file))
    .map(({ file, parent, symbol }) => ({ file, name: parent ? `${parent}.${symbol}` : symbol }));
  const sections: Section[] = [
    { title: 'Deleted files', noun: 'file', items: [...deleted].map((file) => ({ file })) },
    { title: 'Declarations', noun: 'declaration', items: declarations },
    { title: 'Imports', noun: 'import', items: plan.removed_imports },
    { title: 'No longer exported', noun: 'export', items: plan.removed_exports },
    { title: 'Dependencies', noun: 'dependency', plural: 'dependencies', items: plan.removed_dependencies },
  ];
  return sections
    .map((it) => ({ ...it, items: it.items.filter(({ file }) => included.has(file)) }))
    .filter(({ items }) => items.length > 0);
}

function listOf(items: readonly string[]): string {
  return items.length > 1 ? `${items.slice(0, -1).join(', ')} and ${items.at(-1)}` : items.join('');
}
