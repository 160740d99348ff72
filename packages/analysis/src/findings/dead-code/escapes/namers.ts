// The resources and strings from which a framework may build a type.
import type { Graph } from '../../../graph/graph.ts';
import { filesMentioning } from '../../../graph/mentioned-names.ts';
import type { SourceFile, SymbolId } from '../../../graph/resolve/program.ts';
import { supportOf } from '../../../languages/index.ts';

/** A linter's settings and its lists of known faults name a type without building it. */
const LINTS =
  /(?:baseline|checkstyle|suppressions|spotbugs|findbugs|detekt|(?:^|\/)(?:lint|pmd))[^/]*\.(?:xml|ya?ml|json)$/i;
/** Pages, bundles, styles, translations, workflows and other code have many words, so only a name with its package counts. */
const HAS_WORDS = new RegExp(
  [
    String.raw`\.(?:html?|[cm]?js|s?css|less|smali|flex|vm)$`,
    String.raw`(?:messages|i18n|lang|locale|bundle|strings).*\.properties$`,
    String.raw`(?:^|/)(?:\.github|res/values[^/]*)/`,
  ].join('|'),
  'i',
);

/** A file that has the type's name in a string or a config. A type's own strings label its logs and errors. */
export function namerOf(
  graph: Graph,
  type: SymbolId,
  counts = (_path: string) => true,
  importsUnknown = (_file: SourceFile) => true,
): string | undefined {
  const home = graph.program.fileOf(type);
  const { name, kind } = graph.program.definition(type);
  const support = supportOf(home.language);
  if (name === '' || name === 'default' || name === support.companionName || kind === 'type') return undefined;
  if (!support.isReachableByName(graph, type)) return undefined;
  const { naming } = support;
  const { packageName } = home.facts;
  const hasFullName = (path: string) => packageName !== '' && graph.texts.read(path).includes(`${packageName}.${name}`);
  const namesIt = (path: string) =>
    !LINTS.test(path) &&
    (!HAS_WORDS.test(path) || hasFullName(path)) &&
    (naming?.inResource(graph, path, name) ?? true);
  const mentionsIt = (file: SourceFile) =>
    file !== home && file.family === home.family && (naming?.inStrings(graph, file, type, importsUnknown) ?? true);
  const config = graph.texts.filesWith(name).find((it) => counts(it) && namesIt(it));
  return config ?? filesMentioning(graph).get(name)?.find(mentionsIt)?.path;
}
