// Names that are private to a class by their spelling: JavaScript's `#name`, and Python's `__name`, which is `_Class__name`.
import { ReforgeError } from '@reforge/host';
import { usesBySymbol } from '../../graph/bound-uses.ts';
import { lineOf, NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import type { Rename } from './rename.ts';

/** Throws `NAME_CAPTURED` if a use would be mangled otherwise than the definition. */
export function rewriteMangledNames(rename: Rename): void {
  const { subject, draft } = rename;
  const { graph, family, name, newName } = subject;
  const { program } = graph;
  if (newName.startsWith('#') && !name.startsWith('#')) assertMangledAlike(rename);
  if (program.fileOf([...family][0]!).language !== 'python') return;
  if (isMangled(newName) || isMangled(name)) assertMangledAlike(rename);
  const spellings = new Map<string, string>();
  for (const symbol of family) {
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

function assertMangledAlike({ subject, draft }: Rename): void {
  const { graph, family, newName } = subject;
  const { program } = graph;
  const [first] = family;
  const home = classAround(program.fileOf(first!), program.definition(first!).nameStart);
  // A `#name` needs a declaration, which an assignment in the constructor is not.
  const isDeclared =
    !newName.startsWith('#') ||
    !subject.some(({ start }, it) => draft.textOf(program.fileOf(it).path)[start - 1] === '.');
  const check = (file: SourceFile, offset: number) => {
    if (isDeclared && classAround(file, offset) === home) return;
    const place = `${draft.view.show(file.path)}:${lineOf(file, offset)}`;
    const problem = `at ${place}, the name would mean something else: a name that starts with ${newName.startsWith('#') ? '#' : '__'} is private to the class that declares it`;
    throw new ReforgeError('NAME_CAPTURED', problem, 'choose another name, or rename it by hand');
  };
  for (const symbol of family) {
    check(program.fileOf(symbol), program.definition(symbol).nameStart);
    if (isMangled(newName) || newName.startsWith('#'))
      usesBySymbol(graph).exact.forEachUse(symbol, (file, at) => check(file, file.facts.references.offset(at)));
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

/** The innermost class in whose body the offset lies. */
function classAround({ facts, firstSymbol }: SourceFile, offset: number): SymbolId {
  const index = facts.definitions.findLastIndex(
    ({ kind, signatureEnd, end }) => /^(?:class|enum|interface)$/.test(kind) && signatureEnd <= offset && offset < end,
  );
  return index < 0 ? NO_SYMBOL : firstSymbol + index;
}

function isMangled(name: string): boolean {
  return name.startsWith('__') && !name.endsWith('__');
}

function mangled(type: string, member: string): string {
  return isMangled(member) ? `_${type.replace(/^_+/, '')}${member}` : member;
}
