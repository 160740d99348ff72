// Finds the pytest fixture that fills a parameter.
import { Want } from '@reforge/parser/internal';
import type { SourceFile, SymbolId } from '../../graph/resolve/program.ts';
import type { Evaluation } from '../../graph/resolve/resolver.ts';
import { NOTHING_VALUE, symbolsOf, symbolsValue, type Value } from '../../graph/resolve/values.ts';
import { conftestsAbove, TEST_MODULE } from './testing.ts';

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
  for (const file of [from, ...conftestsAbove(program, from.path)]) {
    found ??= fixturesIn(evaluation.resolverOf(file).moduleOf(file).member(name, Want.Any));
  }
  const isInPlugin = (symbol: SymbolId) => program.parent(symbol) < 0 && !TEST_MODULE.test(program.fileOf(symbol).path);
  return found ?? symbolsValue(namesakes.filter(isInPlugin));
}
