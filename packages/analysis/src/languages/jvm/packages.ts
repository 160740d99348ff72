// What each package declares, and which of several namesakes a file means.
import { append, derived, memoize } from '../../base/collections.ts';
import type { FileTree } from '../../base/file-tree.ts';
import { isWithin } from '../../base/paths.ts';
import { isTypeKind, type Program, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import type { LanguageContext } from '../../graph/support.ts';
import { facadeName, isUnder } from './jvm-names.ts';
import type { Module } from './modules.ts';
import { isScript, sourceSetOf } from './source-sets.ts';
import { isTest } from './testing.ts';

interface Package {
  symbols: Map<string, SymbolId[]>;
  facades: Map<string, SourceFile[]>;
}

/** Schemas, grammars and templates, and the JVM languages that are not read. */
const schemasIn = derived(({ paths }: FileTree) =>
  paths.filter((path) =>
    /\.(?:proto|sq|aidl|avsc|thrift|graphql|g4|jj|flex|xsd|wsdl|scala|groovy)$|-templates\//.test(path),
  ),
);
const PLATFORM = /^(?:javax?|jakarta|kotlinx?|androidx?)\./;
const NONE: readonly never[] = [];

export class Packages {
  readonly #program: Program;
  readonly #tree: FileTree;
  readonly #byName = new Map<string, Package>();
  /** Every package's name, and each start of one. */
  readonly #prefixes = new Set<string>();
  readonly #modules: Map<string, Module>;
  readonly #isTest = memoize((file: SourceFile) => isTest(file.path));
  readonly #reachable = memoize((root: string) => {
    const roots = new Set([root]);
    for (const each of roots) for (const next of this.#modules.get(each)?.dependsOn ?? []) roots.add(next);
    return roots;
  });

  constructor({ files, projects, tree }: LanguageContext<Module>, program: Program) {
    this.#tree = tree;
    this.#program = program;
    this.#modules = new Map(projects.map((project) => [project.root, project]));
    for (const file of files) if (!isScript(file.path)) this.#add(file);
  }

  has(name: string): boolean {
    return this.#byName.has(name);
  }

  /** Whether the package is also a library's, into which a file has put itself. */
  isShared(name: string): boolean {
    const modules = [...this.#modules.values()];
    const isOutside = (artifact: string | undefined) => !modules.some((module) => module.name === artifact);
    const coordinates = modules.flatMap(({ dependencies }) => dependencies.map((it) => it.name.split(':')));
    return PLATFORM.test(name) || coordinates.some(([group, artifact]) => isUnder(group!, name) && isOutside(artifact));
  }

  hasPrefix(name: string): boolean {
    return this.#prefixes.has(name);
  }

  /** Whether the file's module, or one that it depends on, has files from which its build makes classes. */
  mayGenerateFor(file: SourceFile): boolean {
    const roots = [...this.#reachable(file.project?.root ?? '')];
    return schemasIn(this.#tree).some((path) => roots.some((root) => isWithin(root, path)));
  }

  /** The top-level symbols of a name that `from` can mean. */
  symbols(packageName: string, name: string, from: SourceFile): readonly SymbolId[] {
    const program = this.#program;
    const all = this.#byName.get(packageName)?.symbols.get(name);
    if (!all) return NONE;
    const visible = all.filter((it) => program.definition(it).visibility !== 'private' || program.fileOf(it) === from);
    if (visible.length < 2) return visible;
    const files = this.nearest(
      visible.map((it) => program.fileOf(it)),
      from,
      visible.every((it) => isTypeKind(program.definition(it).kind)),
    );
    const homes = new Set(files);
    return visible.filter((it) => homes.has(program.fileOf(it)));
  }

  /** The Kotlin files that Java sees as one class. */
  facade(packageName: string, name: string, from: SourceFile): readonly SourceFile[] {
    return this.nearest(this.#byName.get(packageName)?.facades.get(name) ?? NONE, from, true);
  }

  /**
   * Those on the class path of `from`. Build scripts are only skimmed, so a test that rules out all of them is
   * passed over. Of classes with one name only the closest count, while functions overload each other.
   */
  nearest(files: readonly SourceFile[], from: SourceFile, hidesOthers: boolean): readonly SourceFile[] {
    if (files.length < 2) return files;
    const tests = [
      (file: SourceFile) => this.#isTest(from) || !this.#isTest(file),
      (file: SourceFile) => this.#reachable(from.project?.root ?? '').has(file.project?.root ?? ''),
      (file: SourceFile) => !hidesOthers || file.project === from.project,
      (file: SourceFile) => !areApart(sourceSetOf(file.path), sourceSetOf(from.path)),
    ];
    return tests.reduce((kept, test) => (kept.some(test) ? kept.filter(test) : kept), files);
  }

  #add(file: SourceFile): void {
    const name = file.facts.packageName;
    let found = this.#byName.get(name);
    if (!found) {
      found = { symbols: new Map(), facades: new Map() };
      this.#byName.set(name, found);
      for (let end = name.length; end > 0; end = name.lastIndexOf('.', end - 1)) this.#prefixes.add(name.slice(0, end));
    }

    for (const symbol of this.#program.topLevel(file))
      append(found.symbols, this.#program.definition(symbol).name, symbol);
    if (file.language === 'kotlin') append(found.facades, facadeName(file), file);
  }
}

/** Android's unit tests and its instrumented tests never see each other. */
function areApart(a: string, b: string): boolean {
  return (a === 'test' && b === 'androidTest') || (a === 'androidTest' && b === 'test');
}
