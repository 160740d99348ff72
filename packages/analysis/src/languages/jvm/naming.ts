// Tells the name of a class, from which it may be built, from the same word in prose or in a test's data.
import { derived, memoize } from '../../base/collections.ts';
import type { Graph } from '../../graph/graph.ts';
import { stringsIn } from '../../graph/mentioned-names.ts';
import { NO_SYMBOL, type SourceFile } from '../../graph/resolve/program.ts';
import type { Naming } from '../../graph/support.ts';
import { guessesOf } from '../../liveness/guesses.ts';
import { isNearLoader } from './class-loading.ts';

/** What is there for people to read, and the class of which only `main` is called. */
const CAPTIONS: [file: RegExp, caption: RegExp][] = [
  [/\.(?:xml|jmx)$/, /<!--[\s\S]*?(?:-->|$)|<(?:description|title)>\s*\w+ [^<{%]*(?=<)/g],
  [
    /(?:^|\/)pom\.xml$/,
    /<(?:description|mainClass)>[^<]*|<name>(?:\w+ [^<]*|\w+(?=<\/name>\s*<(?:description|url)>))/g,
  ],
  [/\.jmx$/, /\btestname="[^"]*"/g],
];

export const naming: Naming = {
  inResource: (graph, path, name) =>
    !graph.patterns.toolWrapper.test(path) && (settingsIn(graph)(path)?.includes(name) ?? true),

  inStrings(graph, file, type, importsUnknown) {
    const { program } = graph;
    const { name } = program.definition(type);
    // `"Cart{"` starts a `toString`.
    const strings = stringsIn(file.facts).filter((it) => it.includes(name) && !it.startsWith(`${name}{`));
    if (strings.length === 0) return false;
    if (file.role !== 'test' || program.fileOf(type).facts.packageName === '') return true;
    // A test's bare `"Cart"` is data, unless an unknown library or a class loader is there to put a package before it.
    return (
      strings.some((it) => it !== name) || isNearLoader(graph, file) || withHelpers(graph, file).some(importsUnknown)
    );
  },
};

/** A resource less its captions. Undefined if its format has none. */
const settingsIn = derived((graph: Graph) =>
  memoize((path: string) => {
    const captions = CAPTIONS.filter(([file]) => file.test(path));
    if (captions.length === 0) return undefined;
    return captions.reduce((text, [, caption]) => text.replace(caption, ''), graph.texts.read(path));
  }),
);

function withHelpers(graph: Graph, test: SourceFile): SourceFile[] {
  const used = [...guessesOf(graph).usedBy(test)].filter((it) => it !== NO_SYMBOL);
  return [test, ...used.map((it) => graph.program.fileOf(it)).filter(({ role }) => role === 'test')];
}
