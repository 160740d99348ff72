// Dumps a TypeScript or JavaScript checkout as the compiler's resolver and type checker see it.
import path from 'node:path';
import { toSlashes } from '@reforge/host/internal';
import ts from '@typescript/typescript6';
import type { Definition, Dump } from '../dump.ts';
import { CHECKER_OPTIONS, Modules } from './modules.ts';
import { declarationsOf, isDestructuredKey, isReference, specifierOf, walk } from './syntax.ts';

const ASSET = /\.(json|s?css|less|html|svg|png|jpe?g|woff2?|wasm|vue|svelte|astro)$|\?/;

/** `files` are the sources and the package.json files, relative to `folder`. */
export function dumpProject(folder: string, files: string[]): Dump {
  const root = toSlashes(folder);
  const paths = files.map((file) => `${root}/${file}`);
  const isManifest = (file: string) => file.endsWith('/package.json');
  const modules = new Modules(root, paths.filter(isManifest));
  const program = createProgram(
    paths.filter((file) => !isManifest(file)),
    modules,
  );
  const checker = program.getTypeChecker();
  const sources = program.getRootFileNames().flatMap((file) => program.getSourceFile(file) ?? []);
  const relative = (file: string) => path.posix.relative(root, file);

  const symbols = new Map(sources.flatMap((source) => [...symbolsOf(source, relative(source.fileName), checker)]));
  const definitions = [...new Set(symbols.values())];
  const dump: Dump = {
    oracle: `typescript ${ts.version}`,
    files: [],
    imports: [],
    definitions,
    uses: [],
    undecided: [],
  };
  for (const source of sources) {
    const file = relative(source.fileName);
    const { targets, isComplete } = importsOf(source, modules);
    if (isComplete) dump.files.push(file);
    for (const target of targets) dump.imports.push([file, relative(target)]);
    walk(source, (node) => {
      if (!isReference(node)) return;
      const declarations = symbolAt(node, checker)?.declarations ?? [];
      if (declarations.length === 0) dump.undecided.push([file, node.text]);
      for (const declaration of declarations) {
        const symbol = symbols.get(declaration);
        if (symbol) dump.uses.push([file, symbol]);
      }
    });
  }
  return dump;
}

function createProgram(files: string[], modules: Modules): ts.Program {
  const host = ts.createCompilerHost(CHECKER_OPTIONS, true);
  host.resolveModuleNameLiterals = (literals, file) =>
    literals.map(({ text }) => ({ resolvedModule: modules.resolveForChecker(text, file) }));
  return ts.createProgram(files, CHECKER_OPTIONS, host);
}

/** Incomplete when the file imports code of the checkout that exists only once it is built. */
function importsOf(source: ts.SourceFile, modules: Modules): { targets: string[]; isComplete: boolean } {
  const imports = { targets: [] as string[], isComplete: true };
  walk(source, (node) => {
    const specifier = specifierOf(node);
    if (specifier === undefined) return;
    const target = modules.resolve(specifier, source.fileName);
    if (target) imports.targets.push(target.resolvedFileName);
    else if (modules.isOwn(specifier) && !ASSET.test(specifier)) imports.isComplete = false;
  });
  return imports;
}

/** Overloads and merged declarations share one symbol. One that is merged across files has no home, and is left out. */
function symbolsOf(source: ts.SourceFile, file: string, checker: ts.TypeChecker): Map<ts.Node, Definition> {
  const symbols = new Map<ts.Node, Definition>();
  for (const [node, kind] of declarationsOf(source)) {
    if (!node.name || !ts.isIdentifier(node.name) || symbols.has(node)) continue;
    const merged = checker.getSymbolAtLocation(node.name)?.declarations ?? [node];
    if (merged.some((declaration) => declaration.getSourceFile() !== source)) continue;
    const line = source.getLineAndCharacterOfPosition(node.name.getStart()).line + 1;
    const symbol = { file, line, name: node.name.text, kind };
    for (const declaration of merged) symbols.set(declaration, symbol);
  }
  return symbols;
}

function symbolAt(node: ts.Identifier | ts.StringLiteralLike, checker: ts.TypeChecker): ts.Symbol | undefined {
  const { parent } = node;
  let symbol: ts.Symbol | undefined;
  if (ts.isShorthandPropertyAssignment(parent) && parent.name === node) {
    symbol = checker.getShorthandAssignmentValueSymbol(parent);
  } else if (isDestructuredKey(node)) {
    symbol = checker.getNonNullableType(checker.getTypeAtLocation(parent.parent)).getProperty(node.text);
  } else {
    symbol = checker.getSymbolAtLocation(node);
  }
  return symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
}
