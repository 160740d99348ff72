// Imports that serve something other than their own file's code: another file, a test runner, a lookup by name.

import type { Import } from '@reforge/parser';
import { append, derived, groupBy, memoize } from '../../base/collections.ts';
import { baseName, folderOf } from '../../base/paths.ts';
import type { Excision } from '../../edit/remove/excision.ts';
import { namesIn } from '../../edit/remove/names.ts';
import type { Site } from '../../edit/remove/site.ts';
import type { SourceText } from '../../edit/text/source-text.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import { symbolsOf } from '../../graph/resolve/values.ts';
import { isStandardModule } from '../../languages/python/standard-names.ts';

/** What pytest and unittest look for among a module's names. */
const COLLECTED = /^(?:[Tt]est|pytest|(?:set[uU]p|tear[dD]own)(?:_?[mM]odule|_function)?$|load_tests$)/;
/** What servers and frameworks take from a module that they are pointed at. */
const EXPECTED = /^(?:app|application|celery|celery_app|handler|lambda_handler|handler\d{3}|urlpatterns|__\w+__)$/;
const SETTINGS = /(?:^|\/)(?:\w*settings\w*|conf|config)(?:\.py$|\/)/;
/** Kotlin calls these without naming them. */
const OPERATOR =
  /^(?:[gs]etValue|provideDelegate|component\d+|invoke|get|set|contains|iterator|compareTo|range(?:To|Until)|not|inc|dec|unary\w+|(?:plus|minus|times|div|rem)(?:Assign)?|assign)$/;

export function isPassedOn(excision: Excision, file: SourceFile, source: SourceText, index: number): boolean {
  const binding = file.facts.imports[index]!;
  const isUsed = (name: string) =>
    namesIn(file)
      .names.get(name)
      ?.some((it) => !excision.isGone(file, it));
  switch (file.language) {
    case 'rust':
      return (
        binding.visibility !== undefined ||
        /^(?:extern|mod) /.test(binding.specifier) ||
        isTakenByOthers(excision, file, binding)
      );
    case 'python':
      return (
        isMarked(file, source, binding) ||
        isFoundByName(excision.site.view.graph, file, source, index) ||
        ['globals', 'eval', 'exec'].some(isUsed) ||
        isTakenByOthers(excision, file, binding)
      );
    case 'kotlin':
      return OPERATOR.test(binding.alias);
    default:
      return file.family === 'javascript' && !!isUsed('eval');
  }
}

/** Whether a Python import is written to be a re-export, or to be there for its own sake. */
function isMarked(file: SourceFile, source: SourceText, binding: Import): boolean {
  const line = source.lineAt(source.listAround(binding).start);
  const remarks = source.line(line) + source.line(source.lineAt(binding.start));
  const isApi = /(?:^|\/)__init__\.pyi?$/.test(file.path) && file.project?.kind === 'library';
  const isOwn = binding.specifier.startsWith('.') || file.path.split('/').includes(binding.specifier.split('.')[0]!);
  // Under `try`, it may be there to see whether it raises.
  const isProbe = source.indentOf(line) !== '' && binding.kind === 'runtime';
  return (
    (isApi && isOwn) || isProbe || /^(\w+) as \1$/.test(source.slice(binding)) || /# *noqa\b(?!:)|F401/.test(remarks)
  );
}

/** A fixture, a test, a setting or an application is found among the names of the module that imports it. */
function isFoundByName(graph: Graph, file: SourceFile, source: SourceText, index: number): boolean {
  const { alias, name, specifier } = file.facts.imports[index]!;
  if (!name || isStandardModule(specifier)) return false;
  if (EXPECTED.test(alias) || (SETTINGS.test(file.path) && /^[A-Z][A-Z\d_]*$/.test(alias))) return true;
  if (/\bmodules\[__name__\]/.test(source.uncommented)) return true;
  const isForTests = file.role === 'test' || /(?:^|\/)conftest\.py$/.test(file.path);
  const symbols = symbolsOf(graph.evaluator.resolverOf(file).importValue(file, index));
  const definitions = symbols.map((it) => graph.program.definition(it));
  // A plugin's fixtures count too, so this holds in any file.
  if (definitions.some(({ decorators }) => decorators.some((it) => it.endsWith('fixture')))) return true;
  if (!isForTests) return false;
  const isOutside = graph.importTargets(file)[index]!.kind !== 'files';
  // What comes from outside cannot be seen to be a fixture.
  if (isOutside)
    return (
      /^[a-z_]/.test(alias) &&
      /test|fixture|plugin/.test(specifier) &&
      !/^(?:pytest|django|fastapi|starlette)\b/.test(specifier)
    );
  const isTestCase = (symbol: number) =>
    graph.program.children(symbol).some((it) => graph.program.definition(it).name.startsWith('test'));
  return COLLECTED.test(alias) || symbols.some((it) => [it, ...graph.hierarchy.ancestors(it)].some(isTestCase));
}

/** In Python and Rust, another file can take from a module what that only imported. */
function isTakenByOthers(excision: Excision, home: SourceFile, { alias }: Import): boolean {
  const { site } = excision;
  const stays = (file: SourceFile, offset: number) => !excision.isGone(file, offset);
  const byName = importersOf(site)(home);
  const staying = (name: string) => (byName.get(name) ?? []).filter(({ file, binding }) => stays(file, binding.start));
  if (staying(alias).length > 0) return true;
  // A star may be passed on in turn, by a module that is itself imported.
  const usesStar = ({ file }: { file: SourceFile }) =>
    namesIn(file)
      .names.get(alias)
      ?.some((it) => stays(file, it)) || importersOf(site)(file).has(alias);
  if (staying('*').some(usesStar)) return true;
  const writers = (qualifier: string) => qualifiedNames(site)(home.language).get(`${qualifier} ${alias}`) ?? [];
  if (home.language === 'rust') {
    const module = moduleOf(home);
    const stem = /(?:^|\/)(?:lib|main)\.rs$/.test(home.path) ? 'crate' : baseName(module);
    return writers(stem).some((it) => it !== home) || writers('super').some((it) => folderOf(moduleOf(it)) === module);
  }
  const stem = baseName(home.path.replace(/(?:\/__init__)?\.\w+$/, ''));
  const { texts } = site.view.graph;
  return (
    [stem, ...aliasesOf(site)(home)].some((it) => writers(it).some((file) => file !== home)) ||
    texts.filesWith(`${stem}:${alias}`).some((path) => texts.read(path).includes(`${stem}:${alias}`))
  );
}

function moduleOf({ path }: SourceFile): string {
  return path.replace(/(?:\/(?:mod|lib|main))?\.\w+$/, '');
}

/** The imports that lead to a file, by the name that they take. */
const importersOf = derived((site: Site) =>
  memoize((home: SourceFile) =>
    groupBy(
      site.importsOf(home).map(({ file, index }) => ({ file, binding: file.facts.imports[index]! })),
      ({ binding }) => binding.name,
    ),
  ),
);

/** The names that other files give a module. */
const aliasesOf = derived((site: Site) =>
  memoize((home: SourceFile) => {
    const bindings = [...importersOf(site)(home).values()].flat().map(({ binding }) => binding);
    return new Set(bindings.flatMap(({ name, alias }) => (alias && alias !== name ? alias : [])));
  }),
);

/** The files that write each pair of names: in a path, or in the string or the two arguments that a Python test patches. */
const qualifiedNames = derived((site: Site) =>
  memoize((language: string) => {
    const pair = language === 'rust' ? /\b(\w+)::(?=(\w+))/g : /\b(\w+)(?:[.:]|, *["'])(?=(\w+))/g;
    const writers = new Map<string, SourceFile[]>();
    for (const file of site.view.graph.files.filter((it) => it.language === language)) {
      const pairs = [...site.textOf(file).matchAll(pair)].map(([, first, second]) => `${first} ${second}`);
      for (const key of new Set(pairs)) append(writers, key, file);
    }
    return writers;
  }),
);
