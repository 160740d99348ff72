// What keeps Python symbols from moving.
import { type Definition, type Span, Want } from '@reforge/parser/internal';
import { baseName, folderOf, joinPath } from '../../../base/paths.ts';
import { bindsName } from '../../../edit/move/destination.ts';
import { type Move, refuse } from '../../../edit/move/move.ts';
import { nameUses, type Selection } from '../../../edit/move/selection.ts';
import { wordPattern } from '../../../edit/text/edited-file.ts';
import type { SourceText } from '../../../edit/text/source-text.ts';
import type { Graph } from '../../../graph/graph.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import { symbolsOf } from '../../../graph/resolve/values.ts';
import { ASSIGNS } from './rebinding.ts';

const GLOBAL = /(?<![\w.])global[ \t]+(\w[\w \t,]*)/g;

export function checkStubs(move: Move): void {
  const stub = [move.from.path, move.to].find((it) => it.endsWith('.pyi') || move.graph.tree.has(`${it}i`));
  if (stub) refuse(`${move.show(stub)} is a stub, or has one that would no longer fit`);
}

export function checkSelection(selection: Selection): void {
  const { file, moving, staying } = selection;
  const special = [...moving.keys()].find((it) => /^__(?:all|getattr|dir|path)__$/.test(it));
  if (special) refuse(`${special} describes its own module`, 'leave it out');
  const odd = selection.statements.find((it) => !isUnconditional(file, it));
  if (odd) refuse(`the code is defined inside \`${file.slice(odd).split('\n', 1)[0]}\``);
  const rebound = [
    ...[...file.code.matchAll(GLOBAL)].flatMap(({ 1: names, index: offset }) =>
      names!.match(/\w+/g)!.map((name) => ({ name, offset })),
    ),
    ...[true, false]
      .flatMap((isMoving) => [...selection.uses(isMoving).values()].flat())
      .filter(({ name, offset }) => ASSIGNS.test(file.code.slice(offset + name.length, offset + 200)))
      .filter(({ offset }) => /^\s*$|:\s*$/.test(file.code.slice(file.lineStart(offset), offset))),
  ];
  for (const { name, offset } of rebound) {
    const isMoving = selection.holds(offset);
    const isAtLoading = !file.code.startsWith('global', offset);
    if ((isMoving ? staying : moving).has(name) || (!isAtLoading && selection.uses(!isMoving).has(name)))
      refuse(
        `${name} is assigned again, which a module that imports it would not see`,
        `keep ${name} together with all that uses it`,
      );
  }
}

/** A package's names and its modules share one namespace, and loading a module overwrites its namesake. */
export function checkPackageNames(move: Move, after: Graph): void {
  const file = after.program.fileAt(move.to);
  if (!file || baseName(file.path) !== '__init__.py') return;
  const old = move.graph.program.fileAt(move.to);
  const names = [
    ...after.program.topLevel(file).map((it) => after.program.definition(it).name),
    ...file.facts.imports.map(({ alias }) => alias),
  ];
  for (const name of names.filter((it) => it && !bindsName(move, old, it))) {
    const stem = joinPath(folderOf(file.path), name);
    const module = after.program.fileAt(`${stem}.py`) ?? after.program.fileAt(`${stem}/__init__.py`);
    if (!module) continue;
    const isThatModule = file.facts.imports.some(({ alias }, at) => {
      const value = after.importValue(file, at);
      const target = after.importTargets(file)[at]!;
      return alias === name && symbolsOf(value).length === 0 && 'files' in target && target.files[0] === module;
    });
    if (!isThatModule)
      refuse(`in ${move.target}, ${name} would also be the module ${move.show(module.path)}`, 'choose another place');
  }
}

/** `from destination import *` would bring the moved names too, over what they meant there. */
export function reviewStarImports(move: Move, selection: Selection): void {
  const { graph, from } = move;
  const target = graph.program.fileAt(move.to);
  const starred = new Set(target ? [target] : []);
  const starsOf = (file: SourceFile, module: SourceFile) =>
    graph
      .importEdges(file)
      .flatMap(({ to, imports }) => (to === module ? imports : []))
      .map((at) => file.facts.imports[at]!)
      .filter(({ name }) => name === '*');
  const candidates = graph.files.filter((it) => it !== from && it.facts.imports.some(({ name }) => name === '*'));
  for (const module of starred) {
    for (const file of candidates) {
      const [star] = starsOf(file, module);
      if (!star) continue;
      starred.add(file);
      for (const name of new Set(nameUses(file).map((it) => it.name))) {
        if (!selection.moving.has(name) || name.startsWith('_')) continue;
        const meant = symbolsOf(graph.evaluator.resolverOf(file).lookup(file, name, Want.Any, 0));
        const bindings = [
          ...graph.program.topLevel(file, name).map((it) => graph.program.definition(it)),
          ...file.facts.imports.filter(({ alias }) => alias === name),
        ];
        if (!meant.some((it) => graph.program.fileOf(it) === from) && bindings.every(({ start }) => start < star.start))
          move.review(
            file.path,
            star.start,
            `this would also bring the moved ${name}, which means something else here`,
          );
      }
    }
  }
}

/** pytest finds fixtures, hooks and marks by the file that they are in, with no import. */
export function reviewFixtures(move: Move, selection: Selection): void {
  const { file } = selection;
  const isForPytest = ({ name, decorators }: Definition) =>
    /^pytest(?:_|mark$)/.test(name) || decorators.some((it) => /(?:^|\.)fixture$/.test(it));
  for (const { name, nameStart } of [...selection.moving.values()].flat().filter(isForPytest))
    move.review(file.path, nameStart, `pytest may not find ${name} in ${move.target}`);
  const moved = selection.texts.join('\n');
  for (const { name, start, nameStart } of [...selection.staying.values()].flat().filter(isForPytest)) {
    const isForAll = name === 'pytestmark' || /autouse/.test(file.text.slice(start, nameStart));
    if (/\bdef test/.test(moved) && (isForAll || wordPattern(name).test(moved)))
      move.review(file.path, nameStart, `the moved tests would not have ${name}`);
  }
}

export function isUnconditional(file: SourceText, statement: Span): boolean {
  return !/^(?:if|try|for|while|with)\b/.test(file.slice(statement));
}
