// Writes the new place of moved code where a document or a comment plainly means the old one.
import { findLineStarts, lineAt } from '@reforge/parser/internal';
import { groupBy, memoizeIn } from '../../base/collections.ts';
import { Draft, type EditPlan } from '../../edit/draft.ts';
import { listed, type Move } from '../../edit/move/move.ts';
import { oldPlacesOf } from '../../edit/move/old-place.ts';
import { lineEndingOf } from '../../edit/text/source-text.ts';
import { contains, distinct, type Replacement, replaced, spanFrom } from '../../edit/text/spans.ts';
import type { Graph } from '../../graph/graph.ts';
import { View } from '../../graph/view.ts';
import { planOf } from '../plan/plan.ts';
import { joined } from '../plan/sequence.ts';
import { type ExampleImport, importsIn, nameOfItem } from './examples.ts';
import { reword } from './markup.ts';
import { MovedPaths } from './old-paths.ts';
import { filesMentioning, Prose } from './prose.ts';

const DOTTED = /(?<![\w./-])[A-Za-z_]\w*(?:\.\w+)*(?![\w/-])/g;

/** The move's plan, with the edits of documents and comments. `after` is the graph that its code would give. */
export async function planWithDocs(move: Move, after: Graph): Promise<EditPlan> {
  const { view, graph } = move;
  const mentions = new Mentions(move);
  // The comments of a file that the move edits are read as it leaves them.
  const draft = new Draft(new View(view.root, view.prefix, after, undefined, view.onDisk));
  const mended = new Map<string, Replacement[]>();
  for (const path of filesMentioning(draft.view, mentions.words)) {
    const [old, text] = [move.oldPath(path), after.texts.read(path)];
    const prose = await Prose.of(path, text);
    const made = reword(draft, prose, mentions.editsIn(prose, old));
    const before = graph.tree.has(old) ? graph.texts.read(old) : text;
    mended.set(old, before === text ? made : mentions.editsIn(await Prose.of(old, before), old));
  }
  const isMended = (path: string, offset: number) =>
    mended
      .get(path)
      ?.some((it) => contains(it, offset) || lineIn(graph, path, it.start) === lineIn(graph, path, offset));
  const { places } = oldPlacesOf(move.draft);
  const left = places.filter(({ path, offset, reason }) => !reason && !isMended(path, offset));
  if (left.length > 0)
    move.draft.warn(`Documents or comments still name the old place: ${listed(left.map((it) => move.show(it.path)))}.`);
  const settled = new Set(
    places
      .filter(({ path, offset, reason }) => reason && isMended(path, offset))
      .map(({ path, offset, reason }) => `${move.show(path)}:${lineIn(graph, path, offset)} ${reason}`),
  );
  const plan = planOf(move.draft);
  const needs_review = plan.needs_review.filter(({ file, line, reason }) => !settled.has(`${file}:${line} ${reason}`));
  const edits = draft.edits().map((it) => ({ ...it, file: view.show(it.file) }));
  return joined({ ...plan, needs_review }, { root: view.root, edits, needs_review: [], warnings: [] });
}

const lineStartsOf = memoizeIn(({ texts }: Graph, path: string) => findLineStarts(texts.read(path)));

function lineIn(graph: Graph, path: string, offset: number): number {
  return lineAt(lineStartsOf(graph, path), offset);
}

class Mentions {
  readonly #move: Move;
  readonly #paths: MovedPaths;
  /** The file that loses symbols, as if it moved whole. */
  readonly #source: MovedPaths;
  /** The new dotted name of each module, class or function that has one. */
  readonly #names: ReadonlyMap<string, string>;
  /** The top-level names that their old file no longer offers. */
  readonly #symbols: ReadonlySet<string>;

  constructor(move: Move) {
    const { graph, from, to } = move;
    const merged = move.symbols.size > 0 && move.deleted.has(from.path) ? [[from.path, to] as const] : [];
    ({ names: this.#names, symbols: this.#symbols } = oldPlacesOf(move.draft));
    this.#move = move;
    this.#paths = new MovedPaths(graph.tree, new Map([...move.paths, ...merged]), move.folder);
    this.#source = new MovedPaths(graph.tree, new Map([[from.path, to]]));
  }

  get words(): string[] {
    return [...this.#paths.words, ...this.#symbols, ...[...this.#names.keys()].map((it) => it.split('.').at(-1)!)];
  }

  /** `holder` is the path that the text had before the move. */
  editsIn(prose: Prose, holder: string): Replacement[] {
    const imports = importsIn(prose).flatMap((it) => this.#splitImport(prose, holder, it) ?? []);
    const all = [
      ...imports,
      ...this.#paths.editsIn(prose, holder, this.#move.newPath(holder)),
      ...this.#namesIn(prose),
    ];
    return distinct(all).filter(
      (it) => prose.codeAt(it.start)?.tag !== 'diff' && it.text !== prose.text.slice(it.start, it.end),
    );
  }

  #namesIn(prose: Prose): Replacement[] {
    return [...prose.text.matchAll(this.#names.size > 0 ? DOTTED : /$^/g)].flatMap(({ 0: written, index }) => {
      const [code, before] = [prose.codeAt(index), prose.lineBefore(index)];
      const parts = written.split('.');
      const old = parts.map((_, at) => parts.slice(0, at + 1).join('.')).findLast((it) => this.#names.has(it));
      if (old === undefined)
        return code?.kind === 'reference' ? (this.#requalified(prose, index, parts[0]!) ?? []) : [];
      if (this.#move.graph.tree.named(written).length > 0) return [];
      // Alone, the name of a module is a word, and before a dot it may be a variable.
      const isImported = code && new RegExp(`^[ \\t>]*import ${old}\\b(?!\\.)`, 'm').test(prose.text);
      const isModule =
        code?.kind === 'reference' ? parts.length > 1 || /mod/.test(code.tag) : code && /(?:\bfrom|-m) $/.test(before);
      return old.includes('.') || isModule || isImported
        ? { ...spanFrom(index, old), text: this.#names.get(old)! }
        : [];
    });
  }

  /** A bare name that was looked up in the module that it has left. */
  #requalified(prose: Prose, offset: number, name: string): Replacement | undefined {
    const { start, tag } = prose.codeAt(offset)!;
    const text = this.#names.get(`${prose.moduleAt(offset)}.${name}`);
    if (!text || !this.#symbols.has(name) || offset !== start || /members|module/.test(tag)) return undefined;
    // A tilde keeps a role's title short.
    return { ...spanFrom(offset, name), text: prose.text[offset - 1] === '`' ? `~${text}` : text };
  }

  /** An import that takes some moved names, and perhaps others, becomes one for each module. */
  #splitImport(prose: Prose, holder: string, found: ExampleImport): Replacement | undefined {
    const { module, list, items } = found;
    const moduleOf = (name: string) => {
      const dotted = this.#names.get(`${module.text}.${name}`);
      if (dotted) return dotted.endsWith(`.${name}`) ? dotted.slice(0, -name.length - 1) : undefined;
      return this.#symbols.has(name) ? this.#source.rewritten(module.text, holder, holder, false) : undefined;
    };
    const groups = groupBy(items, (it) => moduleOf(nameOfItem(it)) ?? module.text);
    if (groups.size === 1) return groups.has(module.text) ? undefined : { ...module, text: [...groups.keys()][0]! };
    const [statement, lead] = [prose.text.slice(found.start, found.end), prose.lineBefore(found.start)];
    if (!prose.isDocument || statement.includes('\n') || !/^[\s>]*$/.test(lead)) return undefined;
    const names = prose.text.slice(list.start, list.end).trim();
    const lines = [...groups].map(([from, some]) => {
      const at = (offset: number) => offset - found.start;
      const parts = [
        { start: at(module.start), end: at(module.end), text: from },
        { ...spanFrom(statement.indexOf(names, at(list.start)), names), text: some.join(', ') },
      ];
      return replaced(statement, parts);
    });
    return { start: found.start, end: found.end, text: lines.join(lineEndingOf(prose.text) + lead) };
  }
}
