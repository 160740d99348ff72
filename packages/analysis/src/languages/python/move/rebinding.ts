// Code that reaches into a module from outside: after a move, one name may be two, and the other is not rebound.

import { Use } from '@reforge/parser/internal';
import escapeRegExp from 'escape-string-regexp';
import type { Move } from '../../../edit/move/move.ts';
import type { EditedFile } from '../../../edit/text/edited-file.ts';
import { boundReferences } from '../../../graph/bound-uses.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import { symbolsOf } from '../../../graph/resolve/values.ts';
import type { Modules } from './modules.ts';

/** What follows a name that is assigned. */
export const ASSIGNS = /^[ \t]*(?:[-+*/%&|^@]|\*\*|\/\/|<<|>>)?=(?!=)/;
const NAMED = /^\s*,\s*(?:\w+\s*=\s*)?(['"])([\p{L}\d_]+)\1/u;
const LOOK_AROUND = 200;

export interface Crossing {
  /** The names that leave the old module. */
  moving: ReadonlySet<string>;
  /** Those of them that it no longer has at all. */
  dropped: readonly string[];
  /** The module-level names that the moving code uses, and those that the rest does. */
  used: ReadonlySet<string>;
  usedByRest: ReadonlySet<string>;
}

export async function reviewRebinding(move: Move, modules: Modules, crossing: Crossing): Promise<void> {
  const { graph, from, to } = move;
  const { moving, dropped, used, usedByRest } = crossing;
  const needsOld = (name: string) => used.has(name) && !moving.has(name);
  const byName = new RegExp(
    `\\b(?:modules\\[|modules\\.get\\(|patch\\.multiple\\(|(?<=[=(,].*|return .*)(?:import_module|__import__)\\()\\s*['"]${escapeRegExp(modules.oldName)}['"]|\\bpatch\\(\\s*(?:f['"]\\{[^}]*\\}|[\\w.]+\\s*\\+\\s*['"])\\.(\\w+)`,
    'g',
  );
  for (const file of move.files) {
    const uses = (path: string) => graph.importEdges(file).some(({ to: it }) => it.path === path);
    if (!uses(from.path) && !uses(to) && !move.isOpen(file.path)) continue;
    const edited = await move.open(file.path);
    for (const { start, name, how } of reachesInto(modules, file, edited, modules.oldPlace)) {
      const review = (reason: string) => move.review(file.path, start, reason);
      if (/\breload\(\s*$/.test(edited.code.slice(Math.max(start - LOOK_AROUND, 0), start)))
        review(`this reloads ${move.source}, and not ${move.target}`);
      else if (how === 'whole' && dropped.length > 0)
        review(`this takes ${move.source} as a whole, which loses ${dropped[0]}`);
      else if (how === 'whole' || !name) continue;
      else if (needsOld(name))
        review(`this rebinds ${name} in ${move.source}, which the code in ${move.target} would not see`);
      else if (moving.has(name) && how === 'named') review(`this looks for ${name} in the old module`);
      else if (moving.has(name) && usedByRest.has(name))
        review(`this rebinds ${name}, which the code that stays in ${move.source} would not see`);
    }
    for (const { 1: name, index } of edited.uncommented.matchAll(byName))
      if (name ? needsOld(name) || dropped.includes(name) : dropped.length > 0 || file.role === 'test')
        move.review(file.path, index, `this reaches into ${move.source} by its name, and not into ${move.target}`);
    for (const { start, name } of reachesInto(modules, file, edited, modules.newPlace))
      if (name && used.has(name))
        move.review(file.path, start, `this rebinds ${name} in ${move.target}, and so for the moved code too`);
  }
}

function reachesInto(modules: Modules, file: SourceFile, edited: EditedFile, place: string) {
  return modules.usesIn(file, edited, place).flatMap(({ start, end }) => {
    const after = edited.uncommented.slice(end, end + LOOK_AROUND);
    const before = edited.code.slice(Math.max(start - LOOK_AROUND, 0), start);
    const member = /^\.([\p{L}\d_]+)/u.exec(after)?.[1];
    const isInTargets = /^[\w.\s,]*=(?!=)/.test(after.split('\n', 1)[0]!) && /(?:^|\n)[\w. \t,]*$/.test(before);
    if (member && (ASSIGNS.test(after.slice(member.length + 1)) || isInTargets || /\bdel\s+$/.test(before)))
      return { start, name: member, how: 'assigned' };
    if (member && member !== '__dict__') return [];
    const name = NAMED.exec(after)?.[2];
    return { start, name, how: name ? 'named' : 'whole' };
  });
}

/** An import copies a value, so two imports of a name that is rebound may copy different ones. */
export function reviewCopies(move: Move, used: ReadonlySet<string>): void {
  const { graph, from } = move;
  const imported = new Map(
    from.facts.imports.flatMap((binding, at) =>
      binding.name && used.has(binding.alias)
        ? symbolsOf(graph.importValue(from, at)).map((it) => [it, binding] as const)
        : [],
    ),
  );
  for (const file of imported.size > 0 ? move.files.filter(({ role }) => role !== 'test') : []) {
    for (const { row, use, symbol } of boundReferences(graph, file)) {
      const [owner, binding] = [file.facts.definitions[file.facts.references.owner(row)], imported.get(symbol)];
      const isLater = owner ? owner.kind !== 'variable' : file !== graph.program.fileOf(symbol);
      if (binding && use === Use.Write && isLater)
        move.review(
          from.path,
          binding.start,
          `${binding.name} is rebound in ${move.show(file.path)}, so a second import of it may copy another value`,
        );
    }
  }
}
