// Imports of a script whose names nothing uses, and whose loss would not show.
import { DefinitionFlag, FileFlag } from '@reforge/parser/internal';
import { type Binding, remarksOn, staysImported, unnamedImports, wordPattern } from '../../../edit/import-uses.ts';
import { namesIn } from '../../../edit/remove/uses.ts';
import type { Graph } from '../../../graph/graph.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import type { ImportedName } from '../../contract/dependencies.ts';
import { DECLARATION, MARKUP } from '../extensions.ts';
import { outsideEffect } from '../loading/packages.ts';
import { isVerbatim, settingsOf } from '../loading/settings.ts';

const FACTORY = /^(?:React|h|jsx|Fragment|createElement|[pP]react)$/;
const FACTORY_OPTIONS = 'jsxFactory|jsxFragment(?:Factory)?|pragma(?:Frag)?|reactNamespace';
const RULE = String.raw`\S*(?:no-unused-(?:vars|imports)|noUnused)`;
const SILENCED = new RegExp(
  String.raw`(?:lint-disable|-ignore)[\w-]*(?:.*${RULE}|\s*(?:$|\*/))|@ts-(?:ignore|expect)`,
  'm',
);
const FILE_SILENCED = new RegExp(String.raw`(?:lint-disable|-ignore-(?:all|file))(?:\s.*${RULE}|\s*\*/)`);
/** Doc comments have links and types, and pragmas name factories. */
const FOR_TOOLS = /\/\*\*[\s\S]*?\*\/|@jsx\w*[ \t]+\S+/g;

export function unusedImports(graph: Graph, file: SourceFile): ImportedName[] {
  const unnamed = unnamedImports(file);
  if (unnamed.length === 0 || DECLARATION.test(file.path) || namesIn(file).names.has('eval')) return [];
  const text = graph.texts.read(file.path);
  if (FILE_SILENCED.test(text) || /<template\s[^>]*\bsrc=/.test(text)) return [];
  const docs = text.match(FOR_TOOLS)?.filter((it) => it.includes('@')) ?? [];
  const hasTags = !/\.[cm]?ts$/.test(file.path) && /\/>|<\//.test(text);
  const factories = hasTags ? settingsOf(graph, file.path, FACTORY_OPTIONS).map((it) => it.split('.')[0]) : [];
  // The `generics` of a Svelte script name types.
  const scriptTags = MARKUP.test(file.path) ? (text.match(/<script\b(?:"[^"]*"|[^">])*>/g) ?? []) : [];
  const isWanted = ({ alias, start }: Binding) =>
    /^_./.test(alias) ||
    (hasTags && (FACTORY.test(alias) || factories.includes(alias))) ||
    docs.some((it) => isInDocTag(it, alias)) ||
    scriptTags.some((it) => wordPattern(alias).test(it)) ||
    // Svelte reads a store by its name with a `$`.
    (file.path.endsWith('.svelte') && text.includes(`$${alias}`)) ||
    SILENCED.test(remarksOn(graph, file, start));
  return unnamed
    .filter((it) => !isWanted(it) && (staysImported(file, it, unnamed) || !mayBeForEffect(graph, file, it)))
    .map(({ index, alias }) => ({ index, name: alias }));
}

function isInDocTag(comment: string, name: string): boolean {
  return (comment.match(/\{[\s\S]*\}|@(?:see|throws|extends|implements|jsx\w*)\s.*/g) ?? []).some((it) =>
    wordPattern(name).test(it),
  );
}

/** TypeScript drops an unused import, so only one that stays in the output can have an effect. */
function mayBeForEffect(graph: Graph, file: SourceFile, { index, name, start }: Binding): boolean {
  const isRequired = /\brequire\(/.test(remarksOn(graph, file, start));
  if (/\.[cm]?tsx?$/.test(file.path) && !isRequired && !isVerbatim(graph, file)) return false;
  const target = graph.importTargets(file)[index]!;
  if (target.kind === 'files') return target.files.some(runsCode);
  const isWhole = name === '' || name === 'default';
  return isWhole && outsideEffect(graph, file, index) !== undefined;
}

/** A decorator or a call may register a model, a route or an element. */
function runsCode({ facts, path }: SourceFile): boolean {
  if (MARKUP.test(path)) return false;
  return (
    !!(facts.flags & FileFlag.RunsCode) ||
    facts.imports.some(({ alias, name, kind }) => !alias && !name && kind === 'runtime') ||
    facts.definitions.some(({ flags, decorators }) => flags & DefinitionFlag.Effect || decorators.length > 0)
  );
}
