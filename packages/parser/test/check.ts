// Shows facts in a form that a test can compare whole.
import { expect } from 'vitest';
import { DefinitionFlag, Expressions, parseText, Use } from '../src/internal.ts';
import { FRONTENDS } from '../src/languages/index.ts';
import { loadGrammar } from '../src/syntax/grammar.ts';

const USES = Object.fromEntries(Object.entries(Use).map(([name, use]) => [use, name]));

/** Such as `Cart.total`; `-` for the top level. */
function qualified({ definitions }, index) {
  if (index < 0) return '-';
  const { name, kind, parent } = definitions[index];
  return (parent < 0 ? '' : `${qualified({ definitions }, parent)}.`) + (name || `<${kind}>`);
}

export function flagNames(flags, all) {
  return Object.keys(all).filter((name) => flags & all[name]);
}

/** Each as `visibility kind name`, with its flags and decorators. */
export function definitionsOf(facts) {
  return facts.definitions.map(({ visibility, kind, flags, decorators }, index) =>
    [
      visibility,
      kind,
      qualified(facts, index),
      ...flagNames(flags, DefinitionFlag),
      ...decorators.map((it) => `@${it}`),
    ].join(' '),
  );
}

/** Each as `owner: Use word`, in the order of the text. The word is what the text has at the reference's offset. */
export function referencesOf(facts, text) {
  return referenceRows(facts).map(
    ([, owner, offset, use]) =>
      `${qualified(facts, owner)}: ${USES[use]} ${/(?<=^|^r#)(?!r#)[\w$]*/.exec(text.slice(offset))[0]}`,
  );
}

/** Each as `owner: kind specifier name as alias`. */
export function importsOf(facts) {
  return facts.imports.map(({ owner, visibility, kind, specifier, name, alias }) =>
    [`${qualified(facts, owner)}:`, visibility, kind, specifier, name, alias && `as ${alias}`]
      .filter(Boolean)
      .join(' '),
  );
}

function referenceRows({ references }) {
  const rows = [];
  for (let it = 0; it < references.count; it++)
    rows.push([references.expr(it), references.owner(it), references.offset(it), references.use(it)]);
  return rows.sort((a, b) => a[2] - b[2]);
}

async function summarise(dialect, text) {
  const facts = await parseText({ dialect, text });
  const expressions = new Expressions(facts);
  const paths = referenceRows(facts).map(([expression]) => expressions.path(expression));
  const lines = [
    ...definitionsOf(facts),
    ...importsOf(facts),
    ...facts.exports.map(({ name }) => `export ${name}`),
    ...referencesOf(facts, text).map((it, at) => `${it} (${paths[at]})`),
  ];
  return { gaps: facts.gaps, lines: lines.map((it) => it.replace(/Z\b/g, '')).sort() };
}

/**
 * Expects the text to give the same definitions, imports, exports and references as it does with `plain` for `hard`,
 * after which it must need no repair. A `Z` at the end of a name is ignored, so that it can turn a keyword into a name.
 */
export async function expectRepaired(dialect, text, hard, plain) {
  const equivalent = text.replaceAll(hard, plain);
  const { grammars, kinds } = FRONTENDS[dialect];
  expect(equivalent).not.toBe(text);
  expect((await loadGrammar(grammars[0], kinds)).parse(`${equivalent}\n`).flat.errors).toHaveLength(0);
  expect(await summarise(dialect, text)).toEqual({ ...(await summarise(dialect, equivalent)), gaps: [] });
}
