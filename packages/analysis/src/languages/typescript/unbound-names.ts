// Whether a script's name that nothing binds is a fault, given all the ways in which a global can come to be.
import { FileFlag, Use } from '@reforge/parser/internal';
import escapeRegExp from 'escape-string-regexp';
import { derived } from '../../base/collections.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SymbolId } from '../../graph/resolve/program.ts';
import type { UnboundName, ValidationRules } from '../contract/validation.ts';
import { isCopiedScript } from './copied.ts';
import { DECLARATION, MARKUP } from './extensions.ts';
import { COMPILER_NAME, PLATFORM_FAMILIES, PLATFORM_NAMES, TEST_NAMES } from './platform-names.ts';

const AUTO_IMPORTER = /^(?:nuxt3?|nitro(?:pack)?|wxt|unimport|unplugin-auto-import|@nuxt\/kit)$/;
const RUNES = /\.svelte\.(?:\w+\.)?[jt]s$/;
const PAGE = /\.(?:html?|ejs|hbs|njk|j2|jinja2?|tmpl|php)$|(?:^|\/)\.eslintrc|(?:^|\/)biome\.json/;

export const judgeUnbound: ValidationRules['judgeUnbound'] = (graph, unbound) => {
  const { file, name, use, clue } = unbound;
  if (PLATFORM_NAMES.has(name) || DECLARATION.test(file.path) || !/^[\w$]+$/.test(name)) return undefined;
  if (TEST_NAMES.has(name) && clue !== 'was bound') return undefined;
  const isType = use === Use.Type || use === Use.Supertype;
  if (file.language === 'javascript' && isInComment(graph, unbound)) return undefined;
  if (isType && isTypeParameter(graph, unbound)) return undefined;
  if ((MARKUP.test(file.path) || RUNES.test(file.path)) && COMPILER_NAME.test(name)) return undefined;
  if (clue !== 'was bound' && isCopiedScript(graph, file)) return undefined;
  if (PLATFORM_FAMILIES.test(name) && !/^[a-z]+[A-Z]/.test(name) && clue !== 'was bound')
    return clue === 'known elsewhere' && isOwnName(graph, name) ? { doubt: 'the platform may have it' } : undefined;
  if (isMadeGlobal(graph, unbound)) return undefined;
  const isSlip = clue === 'was bound' || clue === 'misspelt';
  if (importsUnasked(graph)) return isSlip ? { doubt: 'it may be imported automatically' } : undefined;
  if (file.facts.flags & FileFlag.Global && file.language === 'javascript')
    return use === Use.Write || !isSlip ? undefined : { doubt: 'another script of the page may declare it' };
  if (isSlip || (clue && (isOwnName(graph, name) || (file.language === 'typescript' && !isType)))) return {};
  if (file.language === 'javascript') return { doubt: 'the page or the runtime may supply it' };
  // Packages declare their globals with capitals, underscores or their own name.
  const isPackaged = graph.projects.some(({ dependencies }) => dependencies.some((it) => it.name.includes(name)));
  const mayBeAmbient = isPackaged || file.role !== 'source' || !/^[a-z][a-zA-Z\d]*$/.test(name);
  return { doubt: mayBeAmbient ? 'a package or a generated file may declare it' : undefined };
};

const importsUnasked = derived(({ projects }: Graph) =>
  projects.some(({ dependencies }) => dependencies.some(({ name }) => AUTO_IMPORTER.test(name))),
);

function isOwnName({ program }: Graph, name: string): boolean {
  const isExported = (it: SymbolId) => program.fileOf(it).facts.exports.some((entry) => entry.name === name);
  return program.byName.get(name)?.some((it) => program.fileOf(it).role === 'source' && isExported(it)) ?? false;
}

/** JSDoc has types of its own, and nothing runs them. */
function isInComment({ texts }: Graph, { file, offset }: UnboundName): boolean {
  const text = texts.read(file.path);
  return text.lastIndexOf('/**', offset) > text.lastIndexOf('*/', offset);
}

/** One that is inferred, or that a component declares in an attribute of its script. */
function isTypeParameter({ texts }: Graph, { file, name }: UnboundName): boolean {
  return new RegExp(`\\b(?:infer |generics?=["'][^"]*\\b)${escapeRegExp(name)}\\b`).test(texts.read(file.path));
}

/** The file tests for it or declares it in a comment, code puts it on the global object, or a page or a config names it. */
function isMadeGlobal({ texts, files }: Graph, { file, name }: UnboundName): boolean {
  const word = `${escapeRegExp(name)}(?![\\w$])`;
  const expected = new RegExp(
    `typeof ${word}\\s*[!=]=|/[*/]\\s*globals?\\s[^*]*?(?<![\\w$])${word}|@ts-nocheck|no-undef`,
  );
  if (expected.test(texts.read(file.path)) || texts.filesWith(name).some((it) => PAGE.test(it))) return true;
  const stored = new RegExp(
    `\\b(?:window|global|globalThis|self)\\b(?: as \\w+\\))?(?:\\.|\\[['"])${word}|Global\\(['"]${word}`,
  );
  const defined = new RegExp(`\\b(?:define|globals|DefinePlugin|ProvidePlugin)\\b[^;]*?(?<![\\w$])${word}['"]?\\s*:`);
  return files.some(({ path, facts, family }) => {
    if (family !== file.family) return false;
    if (/config|\.eslintrc/.test(path) && defined.test(texts.read(path))) return true;
    return facts.names.includes(name) && stored.test(texts.read(path));
  });
}
