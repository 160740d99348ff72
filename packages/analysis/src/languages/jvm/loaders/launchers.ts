// Outside code that a script or a build file runs by its class or its jar, with the project on its class path.
import { baseName, withoutExtension } from '../../../base/paths.ts';
import type { Graph } from '../../../graph/graph.ts';
import { commandsOf } from '../../../liveness/commands/find-commands.ts';
import type { Module } from '../modules.ts';
import { distinctiveWords, libraryTest } from './libraries.ts';

const CLASS = String.raw`((?:[a-z]\w*\.)+)[A-Z]\w*`;
const CLASS_ARGUMENT = new RegExp(`^${CLASS}$`);
const CLASS_SETTING = new RegExp(
  String.raw`(?:[mM]ainClass(?:Name)?|Main-Class|\bclassname)(?:\.set)?\W{1,6}${CLASS}`,
  'g',
);
/** What a build makes, or an image calls it after copying it. */
const OWN_JAR = /[$*%{]|(?:^|\/)(?:target|build|dist|out)\/|(?:^|\/)(?:app|application|main|server|service)\b[^/]*$/;

/** Each has the name of a package or of a jar, and the path of the file that runs it. */
export function findLaunchers(graph: Graph, modules: readonly Module[]): { name: string; path: string }[] {
  const { tree } = graph;
  const ownWords = new Set(modules.flatMap(({ name }) => distinctiveWords(name)));
  const packageIn = (match: RegExpExecArray | null) => [match?.[1]?.slice(0, -1) ?? ''].filter(libraryTest(graph));
  const configured = [...modules.map(({ manifest }) => manifest), ...tree.named('build.xml')].flatMap((path) =>
    [...(tree.read(path) ?? '').matchAll(CLASS_SETTING)].flatMap(packageIn).map((name) => ({ name, path })),
  );
  const run = commandsOf(graph).flatMap(({ program, args, file: path }) => {
    if (program !== 'java') return [];
    const jar = args.includes('-jar') ? args.find((it, at) => at > args.indexOf('-jar') && it.endsWith('.jar')) : '';
    const named = CLASS_ARGUMENT.exec(args.find((it) => CLASS_ARGUMENT.test(it)) ?? '');
    if (jar === '') return packageIn(named).map((name) => ({ name, path }));
    const name = withoutExtension(baseName(jar ?? ''));
    return !jar || OWN_JAR.test(jar) || distinctiveWords(name).some((it) => ownWords.has(it)) ? [] : { name, path };
  });
  return [...configured, ...run];
}
