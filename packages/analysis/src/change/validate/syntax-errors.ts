// Syntax errors that a change brought.

import type { Graph } from '../../graph/graph.ts';
import { isCallableKind, lineOf, type SourceFile } from '../../graph/resolve/program.ts';
import { conflictsIn } from '../../queries/gates/marks.ts';
import type { Comparison } from '../compare/comparison.ts';
import type { SyntaxFault } from './result.ts';

export function syntaxErrors(comparison: Comparison): SyntaxFault[] {
  return [...comparison.edited.flatMap((file) => inSource(comparison, file)), ...inManifests(comparison)];
}

function inSource(comparison: Comparison, file: SourceFile): SyntaxFault[] {
  const { before, after } = comparison;
  const old = comparison.oldFile(file);
  const gaps = file.facts.gaps.filter(({ reason }) => reason === 'syntax');
  if (gaps.length === 0) return file.language === 'python' ? emptyBlocks(comparison, file) : [];
  const text = after.texts.read(file.path);
  const oldText = old ? before.texts.read(old.path) : '';
  const [conflict] = conflictsIn(file.path, text);
  if (conflict && !oldText.includes('<<<<<<< '))
    return [{ file: file.path, line: conflict.line, reason: 'it holds conflict markers' }];
  const known = old?.facts.gaps ?? [];
  const knownLines = new Set(known.map(({ start }) => lineAround(oldText, start)));
  const fresh = gaps.find(({ start }) => !knownLines.has(lineAround(text, start)));
  if (!fresh) return [];
  const excerpt = text.slice(fresh.start, fresh.end).trim().split(/\r?\n/, 1)[0]!.slice(0, 40);
  const reason = excerpt ? `cannot parse \`${excerpt}\`` : 'something is missing here';
  const doubt = known.length > 0 ? { doubt: 'the file had syntax that Reforge cannot parse before, too' } : {};
  return [{ file: file.path, line: lineOf(file, fresh.start), reason, ...doubt }];
}

/** The grammar lets a Python function or class go without a body, as when its last member was deleted. */
function emptyBlocks(comparison: Comparison, file: SourceFile): SyntaxFault[] {
  const firstIn = (graph: Graph, { facts, path }: SourceFile) =>
    facts.definitions.find(({ kind, nameStart, end }) => {
      if (kind !== 'class' && !isCallableKind(kind)) return false;
      const code = graph.texts
        .read(path)
        .slice(nameStart, end)
        .replace(/^[ \t]*#.*/gm, '')
        .trimEnd();
      return code.endsWith(':') && !code.slice(code.lastIndexOf('\n') + 1).includes('#');
    });
  const empty = firstIn(comparison.after, file);
  const old = comparison.oldFile(file);
  if (!empty || (old && firstIn(comparison.before, old))) return [];
  return [{ file: file.path, line: lineOf(file, empty.nameStart), reason: `${empty.name} has no body` }];
}

function inManifests({ before, after, changed }: Comparison): SyntaxFault[] {
  return [...after.tree.problems]
    .filter(([path]) => changed.has(path) && !before.tree.problems.has(path))
    .map(([file, reason]) => ({
      file,
      line: Number(/\b(?:line|row) (\d+)/.exec(reason)?.[1] ?? 1),
      reason,
      ...(!before.tree.has(file) && { doubt: 'a new file of this name may be a template' }),
    }));
}

function lineAround(text: string, offset: number): string {
  const end = text.indexOf('\n', offset);
  return text.slice(text.lastIndexOf('\n', offset - 1) + 1, end < 0 ? undefined : end).trim();
}
