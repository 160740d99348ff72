// Whether code means the same in its new file: its module type, strict mode, directives and JSX settings.

import { type Definition, Use } from '@reforge/parser/internal';
import { extensionOf } from '../../../base/paths.ts';
import { bindsName } from '../../../edit/move/destination.ts';
import type { Move } from '../../../edit/move/move.ts';
import type { NameUse, Selection } from '../../../edit/move/selection.ts';
import type { EditedFile } from '../../../edit/text/edited-file.ts';
import type { SourceText } from '../../../edit/text/source-text.ts';
import { moduleTypeOf, settingsOf } from '../loading/settings.ts';
import { isCommonJs, isModule } from './exports.ts';

const JSX = /<\/[\w.]*>|\/>/g;
/** What strict mode changes, or forbids. */
const MODE_MATTERS = /\b(?:this|arguments|eval|delete)\b|\bwith\s*\(|(?<![\w.])0\d/;
/** An assignment to such an object fails in silence outside strict mode. */
const LOCKS = ['freeze', 'seal', 'preventExtensions', 'defineProperty'];
/** Options that change what a compiler emits. */
const EMIT_OPTIONS = [
  'experimentalDecorators',
  'emitDecoratorMetadata',
  'useDefineForClassFields',
  'verbatimModuleSyntax',
  'esModuleInterop',
  'jsx',
  'jsxFactory',
  'jsxImportSource',
];

export function jsxIn({ code, path }: SourceText): number[] {
  return /\.[cm]?ts$/.test(path) ? [] : [...code.matchAll(JSX)].map(({ index }) => index);
}

/** Classic JSX compiles to calls of a factory that the code does not name. */
export function factoryUses({ graph, from }: Move, file: EditedFile): NameUse[] {
  const offsets = jsxIn(file);
  if (offsets.length === 0) return [];
  const pragmas = [...file.text.matchAll(/@jsx(?:Frag)?\s+([\w$]+)/g)].map((it) => it[1]!);
  const configured = settingsOf(graph, file.path, 'jsx(?:Fragment)?Factory|jsxFragment|pragma(?:Frag)?|reactNamespace');
  const named = [...pragmas, ...configured].map((it) => it.split('.')[0]!);
  const isImported = (name: string) => from.facts.imports.some(({ alias }) => alias === name);
  const names = [
    ...named.filter((it) => isImported(it) || graph.program.topLevel(from, it).length > 0),
    ...['React', 'h', 'jsx'].filter(isImported),
  ];
  return [...new Set(names)].flatMap((name) => offsets.map((offset) => ({ name, offset, use: Use.Value })));
}

/** `code` is what goes from the old path to the new. */
export function reviewModuleType(move: Move, source: EditedFile, code: string): void {
  const { graph, from, to } = move;
  const [then, now] = [moduleTypeOf(graph, from.path), moduleTypeOf(graph, to)];
  const isTyped = from.language === 'typescript';
  const needed = isModule(source) ? 'module' : isCommonJs(source) ? 'commonjs' : then;
  // Node takes a file for CommonJS unless it is told otherwise, and TypeScript compiles to what Node will take.
  const fits = isTyped ? (then ?? 'commonjs') === (now ?? 'commonjs') : (now ?? 'commonjs') === (needed ?? 'commonjs');
  if (then !== now && !fits)
    move.reviewFile(`${move.target} would be loaded as ${now === 'module' ? 'an ES module' : 'CommonJS'}`);
  const differs = (option: string) => settingsOf(graph, from.path, option)[0] !== settingsOf(graph, to, option)[0];
  const matters = (option: string) =>
    option.startsWith('jsx') ? /<\/|\/>/.test(code) : isTyped && (!option.includes('Decorator') || code.includes('@'));
  const option = EMIT_OPTIONS.find((it) => matters(it) && differs(it));
  if (option) move.reviewFile(`${move.target} is compiled with another ${option}`);
  const [old, extension] = [extensionOf(from.path), extensionOf(to)];
  if (
    old.includes('ts') !== extension.includes('ts') ||
    (old.endsWith('x') && extension === 'js' && /<\/|\/>/.test(code))
  )
    move.reviewFile(`a .${extension} file is compiled or loaded in another way than a .${old} file`);
}

/** Of symbols that go into another file. */
export function reviewDirectives(move: Move, selection: Selection, destination: EditedFile): void {
  const { file: source } = selection;
  const code = selection.codes.join('\n');
  reviewModuleType(move, source, code);
  const isErased = [...selection.moving.values()].every(areTypes);
  const marksOf = (file: EditedFile) => [
    ...directivesOf(file).filter((it) => it !== 'use strict'),
    ...(/<\/|\/>/.test(code) ? (file.text.match(/@jsx\w*[ \t]+[\w$.@/-]+/g) ?? []) : []),
  ];
  const [here, there] = [marksOf(source), marksOf(destination)];
  const odd = [...here, ...there].find((it) => here.includes(it) !== there.includes(it));
  if (odd && !isErased) move.review(move.to, 0, `only one of ${move.source} and ${move.target} says '${odd}'`);
  const isStrict = (file: EditedFile) => directivesOf(file).includes('use strict');
  const outsideClasses = selection.codes.filter((it) => !/^class\b/.test(it)).join('\n');
  const makesGlobal = [...selection.uses(true)].some(
    ([name, uses]) => !bindsName(move, move.from, name) && uses.some(({ use }) => use === Use.Write),
  );
  const mayFail =
    /(?<!exports)[.[][^\s=]+\s*=(?![=>])/.test(outsideClasses) &&
    move.files.some(({ facts }) => LOCKS.some((it) => facts.names.includes(it)));
  const sloppyMatters = MODE_MATTERS.test(outsideClasses) || makesGlobal || mayFail;
  if (isCommonJs(source) && isStrict(source) !== isStrict(destination) && sloppyMatters)
    move.review(move.to, 0, `only one of ${move.source} and ${move.target} says 'use strict'`);
}

export function directivesOf(file: EditedFile): string[] {
  const texts = file.statements.length > 0 ? file.statements.map((it) => file.slice(it)) : file.text.split(/\r?\n/);
  return texts.flatMap((it) => /^['"](use [\w :]+)['"];?$/.exec(it)?.[1] ?? []);
}

export function areTypes(definitions: readonly Definition[]): boolean {
  return definitions.every(({ kind }) => kind === 'interface' || kind === 'type');
}
