// Modules and classes that are loaded by a dotted name, or found by scanning a package.
import { FileFlag, type Import, Op, Use, Want } from '@reforge/parser/internal';
import { append } from '../../base/collections.ts';
import { baseName, folderOf, isWithin, joinPath } from '../../base/paths.ts';
import type { Graph } from '../../graph/graph.ts';
import { stringsIn } from '../../graph/mentioned-names.ts';
import type { SourceFile, SymbolId } from '../../graph/resolve/program.ts';
import { optionsOf, symbolsOf } from '../../graph/resolve/values.ts';
import type { LanguageContext, Roots } from '../../graph/support.ts';
import { isNoHook } from '../../liveness/hooks.ts';
import { importedFiles } from './imported-files.ts';
import { isPackageFile, locatorOf, placeOf } from './module-locator.ts';
import type { PythonProject } from './projects.ts';
import { PythonModule } from './python-module.ts';

export const DOTTED_NAME = /^[A-Za-z_]\w*(?:[.:][A-Za-z_]\w*)*$/;
/** `name = "package.module:object"`, in the syntax of any manifest. */
const ENTRY_POINT = /=\s*["']?([A-Za-z_]\w*(?:[.:][A-Za-z_]\w*)+)/g;
const URL_ERROR_HANDLER = /^handler\d{3}$/;
const SCANNERS = ['iter_modules', 'walk_packages'];
const INSPECTORS = ['getmembers', 'isclass', 'issubclass', 'vars', '__dict__'];
const LISTERS = [...SCANNERS, 'listdir', 'scandir', 'iterdir', 'glob', 'rglob', 'walk'];

export function addDynamicLoads(context: LanguageContext<PythonProject>, graph: Graph, roots: Roots): void {
  const { program, hierarchy, tree } = graph;
  /** The files that nothing imports, by the name of their module and by that of their package. */
  const unimportedByName = new Map<string, SourceFile[]>();
  /** The files whose dotted name stands in a string, which explains how they are loaded. */
  const namedInFull = new Set<SourceFile>();
  const scanned = new Set<string>();

  const locator = locatorOf(context);
  for (const file of context.files.filter((it) => !importedFiles(graph).has(it) && !isPackageFile(it.path))) {
    for (const name of placeOf(file.path).split('/').slice(-2)) append(unimportedByName, name, file);
  }
  const sources = context.files.filter(({ role }) => role !== 'test');
  /** Files that import a module of whose name nothing is known. */
  const loaders = sources.filter(({ facts }) => facts.imports.some(({ specifier }) => /^\.*\*[.*]*$/.test(specifier)));
  const scansPackages = sources.some(callsScanner) || loaders.some(listsFiles);

  function addNamed(text: string, source: string, isEntryPoint: boolean): void {
    const parts = text.split(/[.:]/);
    for (let count = parts.length; count > 0 && count >= parts.length - 2; count--) {
      const location = locator.locate(parts.slice(0, count).join('.'), source);
      if (location.kind !== 'module') continue;
      const file = program.fileAt(locator.fileAt(location.place) ?? '');
      // A test names the code that it patches, but loads only its own input by name.
      if (program.fileAt(source)?.role === 'test' && file?.role !== 'test') return;
      if (file && count > 1) namedInFull.add(file);
      if (count < parts.length) {
        if (file) addNamedObject(file, parts[count]!, source, isEntryPoint);
      } else if (count > 1) {
        if (file) addNamedModule(file, source, isEntryPoint);
        if (scansPackages) addScanned(location.place, source);
      }
      return;
    }
  }

  /** One word says too little, unless modules are loaded by name and nothing imports the one that has this name. */
  function addNamedByWord(word: string, source: string): void {
    if (loaders.length === 0 && !scansPackages) return;
    const unimported = unimportedByName.get(word) ?? [];
    for (const file of unimported) {
      const isMostlyUnimported = unimported.length * 2 >= tree.filesIn(folderOf(file.path)).length - 1;
      if (program.fileAt(source)?.role === 'test' && file.role !== 'test') continue;
      if (baseName(placeOf(file.path)) !== word) {
        if (scansPackages && isMostlyUnimported) addScanned(folderOf(placeOf(file.path)), source);
      } else if (!namedInFull.has(file)) addNamedModule(file, source, false);
    }
  }

  function addNamedObject(file: SourceFile, name: string, source: string, isEntryPoint: boolean): void {
    const reason = `${source} names it`;
    for (const symbol of symbolsOf(graph.evaluator.resolverOf(file).moduleOf(file).member(name, Want.Any))) {
      if (isEntryPoint) use(symbol, reason);
      else offerMembers(symbol, `${source} names its class`, isOwnLoader(source));
    }
  }

  function use(symbol: SymbolId, reason: string): void {
    roots.use(symbol, reason);
    offerMembers(symbol, reason);
  }

  /** A file that imports by computed names, and is no settings module, loads what it names by itself. */
  function isOwnLoader(source: string): boolean {
    return !/settings|conf/.test(source) && loaders.some(({ path }) => path === source);
  }

  /** Whoever loads a class by its name also calls its methods. Those calls are seen if the repository makes them. */
  function offerMembers(type: SymbolId, reason: string, areCallsSeen = false): void {
    for (const member of [type, ...hierarchy.ancestors(type)].flatMap((it) => program.children(it))) {
      if (program.definition(member).visibility !== 'public') continue;
      if (areCallsSeen || isNoHook(graph, member)) roots.doubt(member, reason);
      else roots.callBack(member, reason);
    }
  }

  function addNamedModule(file: SourceFile, source: string, isEntryPoint: boolean): void {
    const reason = `${source} names its module`;
    roots.run(file, reason);
    // Django reads only the variables of a URL module, and nothing of an installed application's package.
    const isDjangos =
      program.topLevel(file, 'urlpatterns').length > 0 ||
      (isPackageFile(file.path) && program.topLevel(program.fileAt(source) ?? file, 'INSTALLED_APPS').length > 0);
    for (const symbol of program.topLevel(file)) {
      const { name, kind, visibility } = program.definition(symbol);
      if (visibility !== 'public') continue;
      if (isDjangos && kind !== 'variable' && !URL_ERROR_HANDLER.test(name)) {
        if (isPackageFile(file.path)) roots.doubt(symbol, reason);
        continue;
      }
      // Whoever loads a module reads its settings, and has no other reason to load one that nothing imports.
      if (name === name.toUpperCase() || !importedFiles(graph).has(file)) use(symbol, reason);
      else if (isEntryPoint || loaders.length > 0) roots.doubt(symbol, reason);
    }
  }

  /** `import_module("shop.plugins." + name)` loads a package's modules, and `getmembers` takes what they declare. */
  function addInspected(file: SourceFile): void {
    for (const { specifier } of file.facts.imports.filter((it) => /\w\.\*$/.test(it.specifier))) {
      const location = locator.locate(specifier.slice(0, -'.*'.length), file.path);
      if (location.kind === 'module') addScanned(location.place, file.path);
    }
  }

  function addLoader(loader: SourceFile): void {
    const doubt = `${loader.path} imports modules by a computed name`;
    for (const file of new Set([...unimportedByName.values()].flat())) {
      if (file.role === 'source' && !(file.facts.flags & FileFlag.RunsCode)) roots.doubt(file, doubt);
    }
    if (!listsFiles(loader)) return;
    const folder = folderOf(loader.path);
    if (isPackageFile(loader.path)) addScanned(folder, loader.path);
    for (const name of stringsIn(loader.facts)) {
      for (const base of /^\w[\w/]*$/.test(name) ? [folder, folderOf(folder)] : [])
        addScanned(joinPath(base, name), loader.path);
    }
  }

  /** A module that nothing imports is there to be found. Of the others, the scan is after classes, and may take any public name. */
  function addScanned(folder: string, source: string): void {
    if (!tree.hasFolder(folder) || scanned.has(folder)) return;
    scanned.add(folder);
    const reason = `${source} may scan its package`;
    for (const file of context.files.filter(({ path }) => isWithin(folder, path) && placeOf(path) !== folder)) {
      roots.run(file, reason);
      const isNear = folderOf(placeOf(file.path)) === folder;
      for (const symbol of program.topLevel(file).filter((it) => program.definition(it).visibility === 'public')) {
        const isFound = isNear && program.definition(symbol).kind === 'class';
        if (isFound || !importedFiles(graph).has(file)) use(symbol, reason);
        else roots.doubt(symbol, reason);
      }
    }
  }

  for (const manifest of context.projects.flatMap(({ manifests }) => manifests)) {
    for (const [, name] of (tree.read(manifest) ?? '').matchAll(ENTRY_POINT)) addNamed(name!, manifest, true);
  }
  for (const path of context.projects.flatMap(({ buildBackends }) => buildBackends)) {
    const backend = program.fileAt(locator.fileAt(path) ?? '');
    if (backend) roots.enter(backend, "it is its project's build back end");
  }
  const words: [word: string, source: string][] = [];
  for (const file of context.files) {
    const strings = new Set(stringsIn(file.facts));
    for (const text of [...strings].filter((it) => DOTTED_NAME.test(it))) {
      if (/[.:]/.test(text)) addNamed(text, file.path, false);
      else words.push([text, file.path]);
    }
    // A package that is passed as a value may reach the code that scans.
    const passed = scansPackages && file.role !== 'test' ? passedModules(file, graph) : [];
    for (const place of passed) if (!isWithin(place, file.path)) addScanned(place, file.path);
  }
  for (const [word, source] of words) addNamedByWord(word, source);
  for (const loader of loaders) addLoader(loader);
  for (const file of sources.filter((it) => hasAnyName(it, INSPECTORS))) addInspected(file);
}

/** The places of the modules that a file uses as values. */
export function passedModules(file: SourceFile, { evaluator }: Graph): string[] {
  const { references } = file.facts;
  const places: string[] = [];
  for (let row = 0; row < references.count; row++) {
    const expr = references.expr(row);
    if (references.use(row) !== Use.Value || file.expressions.op(expr) === Op.Computed) continue;
    for (const option of optionsOf(evaluator.evaluate(file, expr)))
      if (option instanceof PythonModule) places.push(option.place);
  }
  return places;
}

function hasAnyName({ facts }: SourceFile, names: readonly string[]): boolean {
  return names.some((name) => facts.names.includes(name));
}

/** pkgutil's, or Werkzeug's `find_modules`, which is too common a name to go by alone. */
function callsScanner(file: SourceFile): boolean {
  const isWerkzeugs = ({ specifier, name }: Import) => specifier.startsWith('werkzeug') && name === 'find_modules';
  return hasAnyName(file, SCANNERS) || file.facts.imports.some(isWerkzeugs);
}

function listsFiles(file: SourceFile): boolean {
  return hasAnyName(file, LISTERS);
}
