import { expect, test } from 'vitest';
import { FRONTENDS } from '../src/languages/index.ts';
import { loadGrammar } from '../src/syntax/grammar.ts';

// A misspelt type would match nothing, and say nothing.
test.each(Object.entries(FRONTENDS))('the tables of %s name only node types that exist', async (_, frontend) => {
  const { kinds } = frontend;
  const known = new Set();
  for (const name of Object.values(FRONTENDS).flatMap((it) => (it.kinds === kinds ? it.grammars : []))) {
    const { typeNames, isNamed } = (await loadGrammar(name, kinds)).parse('').vocabulary;
    for (const [id, type] of typeNames.entries()) if (isNamed[id]) known.add(type);
  }
  const { lists, flows, sketch } = await frontend.loadInspector();
  const { readers } = sketch('', (await loadGrammar(frontend.grammars[0], kinds)).parse);
  const listed = [
    ...Object.values(kinds).join(' ').split(/\s+/),
    ...[lists, flows.holders, readers].flatMap(Object.keys),
  ];
  expect(listed.filter((type) => type && !known.has(type))).toEqual([]);
});
