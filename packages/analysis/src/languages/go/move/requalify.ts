// Rewrites the qualifiers of Go names that change package, and notes the imports that each file gains and loses.
import type { Import, Span } from '@reforge/parser/internal';
import { append, groupBy } from '../../../base/collections.ts';
import { baseName, folderOf } from '../../../base/paths.ts';
import { mayBeImported } from '../../../base/project.ts';
import { listed, type Move, refuse } from '../../../edit/move/move.ts';
import { type EditedFile, wordPattern } from '../../../edit/text/edited-file.ts';
import { contains } from '../../../edit/text/spans.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import { type Imports, isExported } from '../imports.ts';
import { type GoPackage, isInternal, packagesOf } from '../packages.ts';
import type { Crossing } from './crossing.ts';
import type { ImportSpec } from './imports.ts';
import { reviewImportPath } from './move-folder.ts';
import { importPathOf, importsIn, isFreeQualifier, qualifiedUses } from './qualifiers.ts';

/** By the path of the file that will hold them. */
export interface ImportChanges {
  added: Map<string, ImportSpec[]>;
  removed: Map<string, Import[]>;
}

/** `receiverOf` gives the file, by its present path, in which a file's moving code ends up. */
export async function requalify(
  move: Move,
  crossing: Crossing,
  receiverOf: (file: SourceFile) => string,
): Promise<ImportChanges> {
  const rewriter = new Requalifier(move, crossing, receiverOf);
  await rewriter.run();
  return rewriter.changes;
}

class Requalifier {
  readonly changes: ImportChanges = { added: new Map(), removed: new Map() };
  readonly #move: Move;
  readonly #crossing: Crossing;
  readonly #receiverOf: (file: SourceFile) => string;
  readonly #imports: Imports;
  readonly #names: ReadonlySet<string>;
  /** The imports that new qualifiers rest on. */
  readonly #reused = new Set<Import>();

  constructor(move: Move, crossing: Crossing, receiverOf: (file: SourceFile) => string) {
    this.#move = move;
    this.#crossing = crossing;
    this.#receiverOf = receiverOf;
    this.#imports = importsIn(move);
    this.#names = new Set(
      crossing.moving.map((it) => move.graph.program.definition(it).name).filter((it) => it !== '_' && it !== 'init'),
    );
  }

  async run(): Promise<void> {
    const [move, { home, uses }] = [this.#move, this.#crossing];
    this.#checkNames();
    for (const file of home.files) {
      for (const [isMoving, own] of groupBy(
        uses.filter((it) => it.file === file && it.isBare),
        (it) => it.isMoving,
      )) {
        const edited = await move.open(file.path);
        const offsets = [...new Set(own.map(({ offset }) => offset))];
        const qualifier = this.#qualifierFor(file, edited, offsets, isMoving);
        for (const offset of offsets) edited.insert(offset, `${qualifier}.`);
      }
      await this.#dropOwnQualifiers(file);
    }
    for (const file of move.files.filter((it) => !home.files.includes(it))) await this.#redirect(file);
    this.#review();
  }

  #checkNames(): void {
    const [move, { destination, name: packageName }] = [this.#move, this.#crossing];
    if (!destination) return;
    const packages = packagesOf(move.graph.program);
    const isImported = (name: string) =>
      destination.files.some((file) => this.#imports.of(file).some((it) => it.name === name));
    const clash = [...this.#names].find((it) => packages.declared(destination, it).length > 0 || isImported(it));
    if (clash) refuse(`${clash} means something else in package ${packageName}`, 'rename one of them first');
    const resolver = move.graph.evaluator.resolverOf(move.from);
    const unused = resolver.strandedImports!(move.from, (it) => !this.#crossing.holds(move.from, it)).map(
      ({ name }) => name,
    );
    const hidden = resolver.strandedImports!(move.from, () => true).find(
      ({ name }) => !unused.includes(name) && packages.declared(destination, name).length > 0,
    );
    if (hidden)
      refuse(`${hidden.name} means something else in package ${packageName}`, 'give its import an alias first');
  }

  /** The moving code no longer imports the package that it is in. */
  async #dropOwnQualifiers(file: SourceFile): Promise<void> {
    const { destination, holds } = this.#crossing;
    for (const { name, binding } of this.#importsOf(file, destination)) {
      const edited = await this.#move.open(file.path);
      const uses = qualifiedUses(file, edited, name);
      for (const use of uses.filter(({ start }) => holds(file, start))) this.#unqualify(edited, use);
      const isOrphaned = uses.length > 0 ? uses.every(({ start }) => holds(file, start)) : holds(file, binding.start);
      if (isOrphaned && !this.#reused.has(binding)) append(this.changes.removed, file.path, binding);
    }
  }

  /** In a file of another package than the old one. */
  async #redirect(file: SourceFile): Promise<void> {
    const { home, destination } = this.#crossing;
    for (const { name, binding } of this.#importsOf(file, home)) {
      const edited = await this.#move.open(file.path);
      if (name === '.' && [...this.#names].some((it) => file.facts.names.includes(it)))
        refuse(
          `${this.#move.show(file.path)} takes the names of ${home.name} with a dot import`,
          'give it a plain one first',
        );
      const all = qualifiedUses(file, edited, name);
      const moved = all.filter(({ member }) => this.#names.has(member));
      if (moved.length === 0) continue;
      const isLast = moved.length === all.length && !this.#reused.has(binding);
      if (isLast) append(this.changes.removed, file.path, binding);
      if (destination?.files.includes(file)) for (const use of moved) this.#unqualify(edited, use);
      else {
        const qualifier = this.#qualifierFor(
          file,
          edited,
          moved.map(({ start }) => start),
          false,
          isLast ? name : '',
        );
        for (const use of moved) edited.replace(use, `${qualifier}.`);
      }
      if (isLast && loadsLibraries(home))
        this.#move.review(
          file.path,
          binding.start,
          `without this import, what package ${home.name} imports for its effects may no longer be loaded`,
        );
    }
  }

  #unqualify(file: EditedFile, use: Span & { member: string }): void {
    const { start, end } = file.statements.find((it) => contains(it, use.start))!;
    // A field or a key of the same name hides nothing.
    const isDeclared = new RegExp(`${wordPattern(use.member).source}(?:[\\p{L}\\d_, ]*:=| +[\\p{L}*[])`, 'u');
    if (!/^type\b/.test(file.code.slice(start, end)) && isDeclared.test(file.code.slice(start, end)))
      refuse(
        `${use.member} may mean something else at ${this.#move.show(file.path)}:${file.lineAt(use.start) + 1}`,
        'rename that first',
      );
    file.replace(use, '');
  }

  /** The name of the other package at the offsets, which is imported if need be. `freed` is that of an import that goes. */
  #qualifierFor(
    file: SourceFile,
    edited: EditedFile,
    offsets: readonly number[],
    isMoving: boolean,
    freed = '',
  ): string {
    const [move, crossing] = [this.#move, this.#crossing];
    const [wanted, name, folder] = isMoving
      ? [crossing.home, crossing.home.name, crossing.home.folder]
      : [crossing.destination, crossing.name, folderOf(move.to)];
    const holder = isMoving ? this.#receiverOf(file) : file.path;
    const parsed = move.graph.program.fileAt(holder);
    const code = edited.statements
      .flatMap((it) => (offsets.some((at) => contains(it, at)) ? edited.code.slice(it.start, it.end) : []))
      .join('\n');
    const isHidden = (it: string) => new RegExp(`${wordPattern(it).source}(?![.:](?!=))`, 'u').test(code);
    const known = parsed && this.#importsOf(parsed, wanted).find((it) => /^[^_.]/.test(it.name) && !isHidden(it.name));
    if (known) {
      this.#reused.add(known.binding);
      return known.name;
    }
    const taken = [file, parsed]
      .flatMap((it) => (it ? this.#imports.of(it).map((bound) => bound.name) : []))
      .filter((it) => it !== freed);
    const peer = isMoving ? crossing.destination?.files[0] : file;
    const isFree = (it: string) =>
      !taken.includes(it) && !isHidden(it) && !(isMoving && this.#names.has(it)) && isFreeQualifier(move, it, '', peer);
    const qualifier = [name, `${name}pkg`, `${baseName(folderOf(folder)).replace(/\W/g, '')}${name}`].find(isFree);
    if (!qualifier) refuse(`${name} means something else in ${move.show(holder)}`, 'rename that first');
    const path = importPathOf(move, folder);
    const text = `${qualifier === name && name === baseName(path) ? '' : `${qualifier} `}"${path}"`;
    append(this.changes.added, holder, { path, text, group: Number.MAX_SAFE_INTEGER });
    return qualifier;
  }

  #importsOf(file: SourceFile, wanted: GoPackage | undefined): { name: string; binding: Import }[] {
    return this.#imports
      .of(file)
      .flatMap(({ home, name }, at) => (home && home === wanted ? { name, binding: file.facts.imports[at]! } : []));
  }

  #review(): void {
    const [move, crossing] = [this.#move, this.#crossing];
    const { home, name: packageName } = crossing;
    const { program, texts } = move.graph;
    for (const symbol of crossing.moving) {
      const { name, kind } = program.definition(symbol);
      if (name === 'main' && kind === 'function') move.reviewSymbol(symbol, `package ${home.name} would lose its main`);
    }
    for (const file of home.files)
      for (const { 0: directive, index } of texts.read(file.path).matchAll(/^\/\/go:(?:embed|generate|linkname)\b/gm))
        if (crossing.holds(file, index))
          move.review(file.path, index, `${directive} would start from another folder and package`);
    const oldPath = importPathOf(move, home.folder);
    if (this.#names.size > 0)
      reviewImportPath(
        move,
        home.name === 'main' ? 'main' : oldPath,
        `\\.(?:${[...this.#names].join('|')})\\b`,
        `is now in package ${packageName}`,
      );
    const offered = [...this.#names].filter(isExported);
    if (offered.length > 0 && mayBeImported(move.from.project) && !isInternal(home) && home.name !== 'main')
      move.draft.warn(`Public API changes: ${listed(offered)} left ${oldPath}. Outside code that uses it must follow.`);
  }
}

/** What the repository's own code does at the start is followed with the order of loading. */
function loadsLibraries({ built }: GoPackage): boolean {
  return built.some(({ facts }) =>
    facts.imports.some(({ alias, specifier }) => alias === '_' && specifier !== 'embed' && specifier !== 'unsafe'),
  );
}
