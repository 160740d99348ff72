// Getters and setters, which serialisers, containers and templates reach by the name of their property.
import { DefinitionFlag } from '@reforge/parser/internal';
import { derived, memoize } from '../../base/collections.ts';
import type { Graph } from '../../graph/graph.ts';
import { mentionsByName } from '../../graph/mentioned-names.ts';
import { NO_SYMBOL, type SymbolId } from '../../graph/resolve/program.ts';
import { takesArguments } from '../../graph/resolve/selection.ts';
import type { LanguageContext, Roots } from '../../graph/support.ts';
import { propertyNames } from './jvm-names.ts';

/** A class that does work, which is not handed around as data. */
const WORKER = /(?:Service|Controller|Repository|Configuration)$/;
/** Text that names no property of a class, whatever words it has. */
const NO_TEMPLATE =
  /(?:^|\/)(?:pom\.xml|AndroidManifest\.xml|gradlew|mvnw|\.\w+\/.*|res\/(?:values|drawable|mipmap)[^/]*\/.*)$|\.(?:bat|cmd|sh|toml|css|json)$/;

export function addNamedProperties({ files }: LanguageContext, graph: Graph, roots: Roots): void {
  const quoted = new Set(files.flatMap(({ facts }) => [...mentionsByName(facts).keys()]));
  const isWritten = memoize(
    (name: string) => quoted.has(name) || graph.texts.filesWith(name).some((path) => !NO_TEMPLATE.test(path)),
  );
  for (const symbol of accessorsIn(graph)) {
    const [property = ''] = propertyNames(graph.program.definition(symbol).name);
    if (isWritten(property)) roots.callBack(symbol, `a string or a template names its property ${property}`);
  }
}

/** The `findRoots` of a rule whose library reads or fills any object that it is given, and converts with `factories`. */
export function readsBeans(
  library: string,
  factories: readonly string[] = [],
): (context: LanguageContext, graph: Graph, roots: Roots) => void {
  return (_, graph, roots) => {
    addFactories(graph, roots, library, factories);
    for (const symbol of accessorsIn(graph))
      if (isDataAccessor(graph, symbol)) roots.callBack(symbol, `${library} may call it as a property`);
  };
}

export function isDataAccessor(graph: Graph, symbol: SymbolId): boolean {
  return accessorsIn(graph).has(symbol) && !isWorker(graph, graph.program.parent(symbol));
}

const accessorsIn = derived((graph: Graph) => {
  const files = graph.files.filter(({ family }) => family === 'jvm');
  return new Set(files.flatMap((file) => graph.program.symbolsIn(file).filter((it) => isAccessor(graph, it))));
});

function isAccessor({ program }: Graph, symbol: SymbolId): boolean {
  const { kind, name, flags, visibility } = program.definition(symbol);
  if (kind !== 'method' || flags & DefinitionFlag.Static || program.parent(symbol) === NO_SYMBOL) return false;
  const [property] = propertyNames(name);
  if (property === undefined || !takesArguments(program, symbol, Number(name.startsWith('set')))) return false;
  // Persistence frameworks also call the private accessors of a field.
  return visibility !== 'private' || program.children(program.parent(symbol), property).length > 0;
}

function isWorker({ program }: Graph, type: SymbolId): boolean {
  const { decorators } = program.definition(type);
  return decorators.some((it) => WORKER.test(it)) && !decorators.some((it) => it.endsWith('Properties'));
}

/** Marks the static methods by which a library turns one value, such as a string, into an object. */
function addFactories({ program }: Graph, roots: Roots, library: string, names: readonly string[]): void {
  for (const symbol of names.flatMap((it) => program.byName.get(it) ?? [])) {
    const { kind, flags } = program.definition(symbol);
    const { family, language } = program.fileOf(symbol);
    const isStatic = language === 'kotlin' || flags & DefinitionFlag.Static;
    if (family === 'jvm' && kind === 'method' && isStatic && takesArguments(program, symbol, 1))
      roots.callBack(symbol, `${library} may convert a value with it`);
  }
}
