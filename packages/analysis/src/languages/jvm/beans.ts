// Getters and setters, which serialisers, containers and templates reach by the name of their property.
import { DefinitionFlag } from '@reforge/parser/internal';
import { append, derived, memoize } from '../../base/collections.ts';
import { wordsIn } from '../../base/words.ts';
import type { Graph } from '../../graph/graph.ts';
import { mentionsByName } from '../../graph/mentioned-names.ts';
import { NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import { takesArguments } from '../../graph/resolve/selection.ts';
import type { LanguageContext, Roots } from '../../graph/support.ts';
import { guessesOf } from '../../liveness/guesses.ts';
import { propertyNames } from './jvm-names.ts';

/** A class that does work, which is not handed around as data. */
const WORKER = /(?:Service|Controller|Repository|Configuration)$/;
const NAMED_FOR_WORK =
  /[a-z](?:Controller|Activity|Fragment|Presenter|ViewModel|Adapter|Dialog|Service|Dao|Repository)$/;
/** Annotations of mappers, serialisers and validators, and of a class that a page or a config reads. */
const MAPS_DATA =
  /(?:^|\.)(?:Json|Xml|JSON|Yaml|Bson|Csv|Serial|Dynamo)|(?:Entity|Table|Column|Document|Embeddable|MappedSuperclass|Properties|Named|Bean|Scoped|Data|Schema|Id)$/;
const OF_A_VALUE = /^(?:equals|hashCode|toString|compareTo|clone|copy|describeContents|writeToParcel|with[A-Z].*)$/;
const MIN_WORKING = 4;
/** An Android resource sets a property only of a class that it names. */
const NAMES_ITS_TYPES = /(?:^|\/)res\/[\w-]+\/[^/]+\.xml$/;
/** Text that names no property of a class, whatever words it has. */
const NO_TEMPLATE =
  /(?:^|\/)(?:pom\.xml|AndroidManifest\.xml|gradlew|mvnw|\.\w+\/.*|res\/(?:values|drawable|mipmap)[^/]*\/.*)$|\.(?:bat|cmd|sh|toml|css|json)$/;

export function addNamedProperties({ files }: LanguageContext, graph: Graph, roots: Roots): void {
  const { program, texts } = graph;
  const quoting = new Map<string, SourceFile[]>();
  for (const file of files) for (const name of mentionsByName(file.facts).keys()) append(quoting, name, file);
  const templatesWith = memoize((name: string) => texts.filesWith(name).filter((path) => !NO_TEMPLATE.test(path)));
  const isInPage = memoize((name: string) => templatesWith(name).some((path) => !NAMES_ITS_TYPES.test(path)));
  for (const symbol of accessorsIn(graph)) {
    const [property = ''] = propertyNames(program.definition(symbol).name);
    const [quoters, templates] = [quoting.get(property) ?? [], templatesWith(property)];
    if (quoters.length + templates.length === 0) continue;
    const type = program.parent(symbol);
    const isMeant =
      (isInPage(property) && (wordsIn(property).length > 1 || !isBusy(graph)(type))) ||
      templates.some((path) => hasTypeInReach(graph, path, type)) ||
      quoters.some((file) => guessesOf(graph).knows(file, type));
    roots[isMeant ? 'callBack' : 'doubt'](symbol, `a string or a template names its property ${property}`);
  }
}

/** A layout with bindings may get to any type from those that it names. */
function hasTypeInReach({ program, texts }: Graph, path: string, type: SymbolId): boolean {
  const { name } = program.definition(type);
  const bean = name.charAt(0).toLowerCase() + name.slice(1);
  return [name, bean].some((it) => texts.filesWith(it).includes(path)) || /"@=?\{/.test(texts.read(path));
}

/** The `findRoots` of a rule whose library reads or fills the properties of any object, and converts with `factories`. */
export function readsBeans(
  library: string,
  factories: readonly string[] = [],
  isAsked = (_property: string) => true,
): (context: LanguageContext, graph: Graph, roots: Roots) => void {
  return (_, graph, roots) => {
    addFactories(graph, roots, library, factories);
    for (const symbol of accessorsIn(graph)) {
      if (!isDataAccessor(graph, symbol)) continue;
      const properties = propertyNames(graph.program.definition(symbol).name);
      const isLikely = !isBusy(graph)(graph.program.parent(symbol)) && properties.some(isAsked);
      roots[isLikely ? 'callBack' : 'doubt'](symbol, `${library} may call it as a property`);
    }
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

/** For a type: whether it does more than hold data, by the methods that it has. A marked field is there for a library. */
const isBusy = derived((graph: Graph) =>
  memoize((type: SymbolId) => {
    const { program } = graph;
    const members = program.children(type).map((it) => program.definition(it));
    if ([program.definition(type), ...members].some(({ decorators }) => decorators.some((it) => MAPS_DATA.test(it))))
      return false;
    if (NAMED_FOR_WORK.test(program.definition(type).name)) return true;
    const methods = members.filter(({ kind, flags }) => kind === 'method' && !(flags & DefinitionFlag.Static));
    const fields = new Set(members.filter(({ kind }) => kind === 'field').map(({ name }) => name));
    const holding = methods.filter(({ name }) => propertyNames(name).some((it) => fields.has(it))).length;
    const working = methods.filter(({ name }) => !OF_A_VALUE.test(name)).length - holding;
    return working >= MIN_WORKING && working > holding;
  }),
);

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
