// Imports that serve something other than their own file's code: another file, a test runner, a lookup by name.

import type { Import } from '@reforge/parser/internal';
import { memoizeIn } from '../../../base/collections.ts';
import { baseName } from '../../../base/paths.ts';
import { mayBeImported } from '../../../base/project.ts';
import type { Excision } from '../../../edit/remove/excision.ts';
import { bindingOf, importsOf } from '../../../edit/remove/site.ts';
import { isStillUsed, isTakenFrom, pairFinder } from '../../../edit/remove/uses.ts';
import type { SourceText } from '../../../edit/text/source-text.ts';
import type { Graph } from '../../../graph/graph.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import { symbolsOf } from '../../../graph/resolve/values.ts';
import { isStandardModule } from '../standard-names.ts';

/** What pytest and unittest look for among a module's names. */
const COLLECTED = /^(?:[Tt]est|pytest|(?:set[uU]p|tear[dD]own)(?:_?[mM]odule|_function)?$|load_tests$)/;
/** What servers and frameworks take from a module that they are pointed at. */
const EXPECTED = /^(?:app|application|celery|celery_app|handler|lambda_handler|handler\d{3}|urlpatterns|__\w+__)$/;
const SETTINGS = /(?:^|\/)(?:\w*settings\w*|conf|config)(?:\.py$|\/)/;

/** The files that write a pair of names: in a path, or in the string or the two arguments that a test patches. */
const writersOf = pairFinder('python', /\b(\w+)(?:[.:]|, *["'])(?=(\w+))/g);

export function isPassedOn(excision: Excision, file: SourceFile, index: number): boolean {
  const binding = file.facts.imports[index]!;
  const source = excision.sourceOf(file);
  return (
    isMarked(file, source, binding) ||
    isFoundByName(excision.site.view.graph, file, source.uncommented, index) ||
    ['globals', 'eval', 'exec'].some((it) => isStillUsed(excision, file, it)) ||
    isTakenFrom(excision, file, binding.alias) ||
    isReachedThroughModule(excision.site.view.graph, file, binding.alias)
  );
}

/** Whether an import is written to be a re-export, or to be there for its own sake. */
function isMarked(file: SourceFile, source: SourceText, binding: Import): boolean {
  const line = source.lineAt(source.listAround(binding).start);
  const remarks = source.line(line) + source.line(source.lineAt(binding.start));
  const isApi = /(?:^|\/)__init__\.pyi?$/.test(file.path) && mayBeImported(file.project);
  const isOwn = binding.specifier.startsWith('.') || file.path.split('/').includes(binding.specifier.split('.')[0]!);
  // Under `try`, it may be there to see whether it raises.
  const isProbe = source.indentOf(line) !== '' && binding.kind === 'runtime';
  return (
    (isApi && isOwn) || isProbe || /^(\w+) as \1$/.test(source.slice(binding)) || /# *noqa\b(?!:)|F401/.test(remarks)
  );
}

/** A fixture, a test, a setting or an application is found among the names of the module that imports it. */
export function isFoundByName(graph: Graph, file: SourceFile, code: string, index: number): boolean {
  const { alias, name, specifier } = file.facts.imports[index]!;
  if (!name || isStandardModule(specifier)) return false;
  if (EXPECTED.test(alias) || (SETTINGS.test(file.path) && /^[A-Z][A-Z\d_]*$/.test(alias))) return true;
  if (/\bmodules\[__name__\]/.test(code)) return true;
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

/** Whether another file writes `module.name`, or a setting says `module:name`. */
export function isReachedThroughModule(graph: Graph, home: SourceFile, name: string): boolean {
  const stem = baseName(home.path.replace(/(?:\/__init__)?\.\w+$/, ''));
  const { texts } = graph;
  return (
    [stem, ...aliasesOf(graph, home)].some((it) => writersOf(graph, it, name).some((file) => file !== home)) ||
    texts.filesWith(`${stem}:${name}`).some((path) => texts.read(path).includes(`${stem}:${name}`))
  );
}

/** The names that other files give a module. */
const aliasesOf = memoizeIn((graph: Graph, home: SourceFile) => {
  const bindings = importsOf(graph, home).map(bindingOf);
  // `import a.b` gives `b` no name of its own.
  const isRenamed = ({ name, alias, specifier }: Import) =>
    alias && alias !== name && (name || !specifier.startsWith(`${alias}.`));
  return new Set(bindings.filter(isRenamed).map(({ alias }) => alias));
});
