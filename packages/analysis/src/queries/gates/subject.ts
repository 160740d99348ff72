// The file that is about to be changed. It need not be source, be known to git, or exist.
import fs from 'node:fs';
import { attempt, ReforgeError } from '@reforge/host/internal';
import { readText, type Unreadable } from '../../base/read-file.ts';
import { findSymbol } from '../../graph/find-symbol.ts';
import type { SourceFile, SymbolId } from '../../graph/resolve/program.ts';
import type { View } from '../../graph/view.ts';

export interface SubjectQuery {
  file: string;
  /** A name or `Parent.name` in that file. Without it, the answer is for the whole file. */
  symbol?: string | undefined;
  /** Any line of the symbol, if several have its name. */
  line?: number | undefined;
}

export interface Subject {
  /** In the repository. */
  path: string;
  /** Undefined if there is no such file. */
  content: string | Unreadable | undefined;
  /** Undefined unless it was parsed. */
  source: SourceFile | undefined;
  symbols: SymbolId[] | undefined;
}

/** The whole file. */
export function findSubject(view: View, file: string): Subject {
  const { tree, program } = view.graph;
  const path = view.locate(file);
  const stats = attempt(() => fs.statSync(`${tree.top}/${path}`));
  if (stats?.isDirectory())
    throw new ReforgeError('NOT_A_FILE', `${file} is a folder`, 'name a file in it, or call understand_module');
  return {
    path,
    content: stats && readText(`${tree.top}/${path}`),
    source: program.fileAt(path),
    symbols: undefined,
  };
}

export function narrowed(view: View, subject: Subject, { file, symbol, line }: SubjectQuery): Subject {
  return symbol === undefined ? subject : { ...subject, symbols: findSymbol(view, { symbol, file, line }) };
}
