// Which file a tag means, where a whole file is a component, as in Vue, Svelte and Astro.
import { type Expr, Op } from '@reforge/parser/internal';
import { closure, derived, groupBy } from '../../base/collections.ts';
import { baseName, withoutExtension } from '../../base/paths.ts';
import { wordsIn } from '../../base/words.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import type { ComponentRules } from '../contract/validation.ts';
import { MARKUP } from './extensions.ts';
import { whyUnchecked } from './unchecked.ts';

const MAX_BARRELS = 6;
const TYPED_SCRIPT = /\blang=["']ts/;

export const components: ComponentRules = {
  fileOf(graph, file, tag) {
    const [head = '', member] = tag.split('.');
    const isVue = file.path.endsWith('.vue');
    const index = file.facts.imports.findIndex(
      ({ alias }) => alias === head || (isVue && folded(alias) === folded(head)),
    );
    if (index >= 0) {
      const found = imported(graph, file, index, member, 0);
      return found && { file: found };
    }
    const isOwn = file.facts.definitions.some(({ name }) => folded(name) === folded(head));
    const namesakes = isVue && !isOwn ? (unimportedByName(graph).get(folded(tag)) ?? []) : [];
    return namesakes.length === 1 ? { file: namesakes[0]!.file, doubt: 'only the name matches' } : undefined;
  },
  usersOf(graph, home) {
    if (!MARKUP.test(home.path)) return [];
    const importersOf = (it: SourceFile) =>
      graph.files.filter((file) => graph.importEdges(file).some(({ to }) => to === it));
    const passesOn = ({ path, facts }: SourceFile) =>
      !MARKUP.test(path) && facts.exports.length > 0 && facts.definitions.length < facts.exports.length;
    const importers = closure([home], (it) => (it === home || passesOn(it) ? importersOf(it) : []));
    const names = home.path.endsWith('.vue') ? namesOf(home) : [];
    const hasTag = ({ path }: SourceFile) =>
      path.endsWith('.vue') &&
      graph.texts
        .read(path)
        .match(/(?<=<)[\w-]+/g)
        ?.some((it) => names.includes(folded(it)));
    return [...importers, ...(names.length > 0 ? graph.files.filter(hasTag) : [])];
  },
  whyTagMayFit(graph, file, home) {
    const isTyped = MARKUP.test(file.path)
      ? TYPED_SCRIPT.test(graph.texts.read(file.path))
      : file.language === 'typescript';
    if (!isTyped && !file.path.endsWith('.astro')) return 'JavaScript does not check props';
    if (graph.texts.read(home.path).includes('defaultProps')) return 'the component may have defaultProps';
    return whyUnchecked(graph, file);
  },
};

function folded(name: string): string {
  return name.replaceAll('-', '').toLowerCase();
}

/** `member` is taken from the module that the import binds. */
function imported(
  graph: Graph,
  file: SourceFile,
  index: number,
  member: string | undefined,
  depth: number,
): SourceFile | undefined {
  const target = graph.importTargets(file)[index]!;
  const { name } = file.facts.imports[index]!;
  const source =
    target.kind === 'files' && target.files.length === 1 && depth < MAX_BARRELS ? target.files[0] : undefined;
  if (!source) return undefined;
  const [wanted, rest] = name === '' ? [member, undefined] : [name, member];
  if (MARKUP.test(source.path)) return wanted === 'default' && rest === undefined ? source : undefined;
  const { exports, imports } = source.facts;
  const indexOf = (value: Expr) =>
    source.expressions.op(value) === Op.Import
      ? source.expressions.importIndex(value)
      : imports.findIndex(
          ({ alias }) => source.expressions.op(value) === Op.Name && alias === source.expressions.name(value),
        );
  const named = exports.find((it) => it.name === wanted);
  for (const { value } of named ? [named] : exports.filter((it) => it.name === '*')) {
    const found =
      indexOf(value) < 0 ? undefined : imported(graph, source, indexOf(value), named ? rest : wanted, depth + 1);
    if (found) return found;
  }
  return undefined;
}

/** Plugins register a file under its own name, and Nuxt puts its folders before that, without repeating a word. */
function namesOf({ path }: SourceFile): string[] {
  const inside = /(?:^|\/)components\/(.*)/.exec(withoutExtension(path))?.[1]?.replace(/\/index$/, '');
  return inside ? [...new Set([folded(baseName(inside)), [...new Set(wordsIn(inside))].join('')])] : [];
}

const unimportedByName = derived(({ files }: Graph) => {
  const named = files.flatMap((file) =>
    file.path.endsWith('.vue') ? namesOf(file).map((name) => ({ name, file })) : [],
  );
  return groupBy(named, ({ name }) => name);
});
