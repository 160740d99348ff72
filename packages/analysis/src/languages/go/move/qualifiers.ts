// The names by which a Go file reaches other packages, and the edits of its imports that go with them.
import { type Import, Op, type Span } from '@reforge/parser/internal';
import { baseName, folderOf, joinPath, relativeTo } from '../../../base/paths.ts';
import { projectFinder } from '../../../base/project.ts';
import { type Move, refuse } from '../../../edit/move/move.ts';
import { type EditedFile, wordPattern } from '../../../edit/text/edited-file.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import { Imports } from '../imports.ts';
import type { GoModule } from '../modules.ts';
import { packagesOf } from '../packages.ts';

const KEYWORD =
  /^(?:break|case|chan|const|continue|default|defer|else|fallthrough|for|func|go|goto|if|import|interface|map|package|range|return|select|struct|switch|type|var)$/;
/** Those of the language's own names that a package might be given. */
const PREDECLARED = /^(?:any|bool|byte|cap|clear|close|copy|delete|error|len|make|max|min|new|print|rune|string)$/;

export function importsIn(move: Move): Imports {
  return new Imports(move.context<GoModule>(), move.graph.program);
}

export function moduleAt(move: Move, path: string): GoModule | undefined {
  return projectFinder(move.context<GoModule>().projects)(path);
}

export function importPathOf(move: Move, folder: string): string {
  const module = moduleAt(move, joinPath(folder, 'any.go'));
  if (!module?.name) refuse(`${move.show(folder)} is in no Go module, so its import path is unknown`);
  return joinPath(module.name, relativeTo(module.root, folder));
}

/** What a new package in the folder is called. Undefined if the folder's name gives none. */
export function packageNameFor(folder: string): string | undefined {
  const last = /^v\d+$/.test(baseName(folder)) ? baseName(folderOf(folder)) || baseName(folder) : baseName(folder);
  const name = last.toLowerCase().replace(/[-.]/g, '');
  return /^[\p{L}_][\p{L}\d_]*$/u.test(name) && !KEYWORD.test(name) && name !== 'main' ? name : undefined;
}

/** Each `qualifier.Member` in the file's code, with the span of the qualifier and its dot. */
export function qualifiedUses(
  { facts, expressions }: SourceFile,
  file: EditedFile,
  qualifier: string,
): (Span & { member: string })[] {
  const uses = new Map<number, Span & { member: string }>();
  for (let row = 0; row < facts.references.count; row++) {
    const [expr, end] = [facts.references.expr(row), facts.references.offset(row)];
    if (expressions.op(expr) !== Op.Member) continue;
    const object = expressions.object(expr);
    if (expressions.op(object) !== Op.Name || expressions.name(object) !== qualifier) continue;
    const written = /[\p{L}\d_]+\s*\.\s*$/u.exec(file.code.slice(Math.max(end - 200, 0), end))?.[0];
    if (written?.startsWith(qualifier))
      uses.set(end, { start: end - written.length, end, member: expressions.name(expr) });
  }
  return [...uses.values()];
}

/** Whether a package could go by the name in the code, which will be part of the same package as `peers`. */
export function isFreeQualifier(move: Move, name: string, code: string, peer: SourceFile | undefined): boolean {
  const packages = packagesOf(move.graph.program);
  const isDeclared = peer !== undefined && packages.declared(packages.of(peer), name).length > 0;
  return !isDeclared && !PREDECLARED.test(name) && !wordPattern(name).test(code);
}

/** Without the package clause and the imports. */
export function bodyOf(file: EditedFile, imports: readonly Import[]): string {
  return file.code.slice(imports.at(-1)?.end ?? file.statements[0]?.end);
}

export function renamePackage(file: EditedFile, old: string, name: string): void {
  const clause = /^package\s+/m.exec(file.code)!;
  const start = clause.index + clause[0].length;
  file.replace({ start, end: start + old.length }, name);
  const doc = file.text.slice(0, start).search(new RegExp(`(?<=^(?:// ?|/\\*\\s*)Package )${old}\\b`, 'm'));
  if (doc >= 0) file.replace({ start: doc, end: doc + old.length }, name);
}
