// Finds the pytest fixture that fills a parameter.
import { Want } from '@reforge/parser';
import { foldersAbove, joinPath } from '../../base/paths.ts';
import type { SourceFile, SymbolId } from '../../graph/resolve/program.ts';
import type { Evaluation } from '../../graph/resolve/resolver.ts';
import { NOTHING_VALUE, symbolsOf, symbolsValue, type Value } from '../../graph/resolve/values.ts';

/** The test's class comes first, then its module, then each conftest.py above it, then any plugin. */
export function findFixture(
  evaluation: Evaluation,
  from: SourceFile,
  holder: Value | undefined,
  name: string,
): Value | undefined {
  const { program } = evaluation;
  const isFixture = (symbol: SymbolId) => program.definition(symbol).decorators.some((it) => it.endsWith('fixture'));
  const namesakes = program.byName.get(name)?.filter(isFixture) ?? [];
  const fixturesIn = (value: Value | undefined) => symbolsValue(symbolsOf(value).filter(isFixture));
  if (namesakes.length === 0) return undefined;
  let found = fixturesIn(evaluation.findMember(holder ?? NOTHING_VALUE, name, Want.Any, from));
  const conftests = foldersAbove(from.path).flatMap((folder) => program.fileAt(joinPath(folder, 'conftest.py')) ?? []);
  for (const file of [from, ...conftests]) {
    found ??= fixturesIn(evaluation.resolverOf(file).moduleOf(file).member(name, Want.Any));
  }
  const isInPlugin = (symbol: SymbolId) =>
    program.parent(symbol) < 0 && !/(?:^|\/)(?:conftest|test_[^/]*|[^/]*_test)\.py$/.test(program.fileOf(symbol).path);
  return found ?? symbolsValue(namesakes.filter(isInPlugin));
}
