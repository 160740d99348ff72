// Names that are private to a class by their spelling: `__name`, which is `_Class__name` outside it.

import { assertInOwnClass } from '../../../edit/rename/refusals.ts';
import type { Rename } from '../../../edit/rename/rename.ts';
import { NO_SYMBOL } from '../../../graph/resolve/program.ts';

/** Throws `NAME_CAPTURED` if a use would be mangled otherwise than the definition. */
export function rewriteMangledNames(rename: Rename): void {
  const { subject, draft } = rename;
  const { graph, symbols, name, newName } = subject;
  const { program } = graph;
  if (isMangled(newName) || isMangled(name)) assertInOwnClass(rename, '__', isMangled(newName));
  const spellings = new Map<string, string>();
  for (const symbol of symbols) {
    const holder = program.parent(symbol);
    if (holder !== NO_SYMBOL && isMangled(name)) {
      const type = program.definition(holder).name;
      spellings.set(mangled(type, name), mangled(type, newName));
    }
    for (const member of program.children(symbol).map((it) => program.definition(it).name))
      if (isMangled(member) && program.definition(symbol).kind === 'class')
        spellings.set(mangled(name, member), mangled(newName, member));
  }
  for (const [old, renamed] of spellings) {
    const isAmbiguous = countSpelled(rename, old) > 1;
    for (const { path } of graph.files.filter(({ language }) => language === 'python')) {
      for (const { index } of graph.texts.read(path).matchAll(new RegExp(`\\b${old}\\b`, 'g'))) {
        if (isAmbiguous) draft.doubt(path, index, 'lookup', `${old} may be its mangled name`);
        else draft.replace(path, index, index + old.length, renamed);
      }
    }
  }
}

/** How many private members are mangled to this word. */
function countSpelled({ subject: { graph } }: Rename, word: string): number {
  const { program } = graph;
  const members = [...word.matchAll(/(?=(__\w+))/g)].flatMap((it) => program.byName.get(it[1]!) ?? []);
  const holders = members.filter((it) => program.parent(it) !== NO_SYMBOL);
  return holders.filter(
    (it) => mangled(program.definition(program.parent(it)).name, program.definition(it).name) === word,
  ).length;
}

function isMangled(name: string): boolean {
  return name.startsWith('__') && !name.endsWith('__');
}

function mangled(type: string, member: string): string {
  return isMangled(member) ? `_${type.replace(/^_+/, '')}${member}` : member;
}
