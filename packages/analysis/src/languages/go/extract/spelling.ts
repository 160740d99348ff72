// Spells types in one Go file, and keeps its imports in step with what it gains and loses.
import { type Copy, refuse } from '../../../edit/extract/extraction.ts';
import { Deletions } from '../../../edit/text/deletions.ts';
import { type EditedFile, wordPattern } from '../../../edit/text/edited-file.ts';
import { contains } from '../../../edit/text/spans.ts';
import type { Graph } from '../../../graph/graph.ts';
import { editing } from '../editing.ts';
import { isStandardPath } from '../import-paths.ts';
import { isExported } from '../imports.ts';
import { addImports, type ImportSpec } from '../move/imports.ts';
import { importsOf, packageOf } from './types.ts';

export class Spelling {
  readonly #graph: Graph;
  readonly #model: Copy;
  readonly #missing = new Map<string, ImportSpec>();

  constructor(graph: Graph, model: Copy) {
    [this.#graph, this.#model] = [graph, model];
  }

  of(type: string): string {
    return type.replace(/\{([^{}]+)\}(\w+)/g, (_, home: string, name: string) => {
      if (home === packageOf(this.#model.file)) return name;
      if (!isExported(name)) refuse(`the type ${name} is not exported by its package`);
      return `${this.#qualifierOf(home, name)}.${name}`;
    });
  }

  /** `calls` is the text that takes the copies' places. */
  mendImports(file: EditedFile, copies: readonly Copy[], calls: string): void {
    const { file: parsed } = copies[0]!;
    if (parsed === this.#model.file) {
      addImports(file, parsed.facts.imports, [...this.#missing.values()]);
      return;
    }
    const isGone = (offset: number) => copies.some(({ region }) => contains(region, offset));
    const deletions = new Deletions(this.#graph.tree, file, editing);
    for (const { index, name } of this.#graph.evaluator.resolverOf(parsed).strandedImports!(parsed, isGone))
      if (!wordPattern(name).test(calls.replace(/"(?:[^"\\]|\\.)*"/g, '')))
        deletions.take(parsed.facts.imports[index]!);
    for (const it of deletions.replacements()) file.replace(it, it.text);
  }

  /** Only a package that this one imports already, or a standard one, is sure to be allowed here. */
  #qualifierOf(home: string, type: string): string {
    const graph = this.#graph;
    const { file, source } = this.#model;
    const isIt = (it: { home: string; name: string }) => it.home === home && /^[a-z]/i.test(it.name);
    const own = importsOf(graph, file).find(isIt);
    if (own) return own.name;
    const siblings = graph.files.filter(
      (it) => packageOf(it) === packageOf(file) && it.family === file.family && it.role === file.role,
    );
    const standard = isStandardPath(home) ? { specifier: home, alias: '', name: home.split('/').at(-1)! } : undefined;
    const found = siblings.flatMap((it) => importsOf(graph, it)).find(isIt) ?? standard;
    const isTaken = (name: string) =>
      wordPattern(name).test(source.code) || siblings.some((it) => graph.program.topLevel(it, name).length > 0);
    if (!found || isTaken(found.name)) refuse(`the type ${type} is of a package that cannot simply be imported here`);
    const { specifier: path, alias } = found;
    this.#missing.set(path, { path, text: `${alias && `${alias} `}"${path}"`, group: 1 });
    return found.name;
  }
}
