// What keeps symbols of a script from moving.
import { FileFlag } from '@reforge/parser';
import { extensionOf } from '../../../repository/paths.ts';
import type { SourceFile } from '../../../resolve/program.ts';
import { type Move, refuse } from '../move.ts';
import type { Selection } from '../selection.ts';
import type { EditedFile } from '../text/edited-file.ts';
import { jsxIn } from './dialects.ts';
import { isCommonJs } from './exports.ts';

/** What stands for the module that the code is in. */
const OWN_MODULE =
  /(?<![\w$.])(?:module(?=\.(?:exports|parent|id|filename)\b)|exports(?=[.[])|require\.main|import\.meta\.(?:main|hot)|eval\()/g;
const ASSIGNED = /^\s*(?:(?:[-+*/%&|^]|\*\*|<<|>>>?|&&|\|\||\?\?)?=(?![=>])|\+\+|--|[\w$\s,]*[\]}]\s*=(?![=>]))/;

export function checkFiles(move: Move, source: EditedFile, target: SourceFile | undefined, file: EditedFile): void {
  const { from, to } = move;
  const [old, shown] = [move.show(from.path), move.show(to)];
  const component = [from.path, to].find((it) => !/\.[cm]?[jt]sx?$/.test(it));
  if (component)
    refuse(
      `${move.show(component)} is a component, and symbols move between plain modules only`,
      'make this move yourself',
    );
  const script = [from, target].find((it) => it && it.facts.flags & FileFlag.Global && it.facts.definitions.length > 0);
  if (script) refuse(`${move.show(script.path)} is a script whose names are global`, 'make it a module first');
  const kindOf = (path: string) => `${/\.d\.[cm]?ts$/.test(path)} ${extensionOf(path).includes('ts')}`;
  const isOtherSystem = target?.facts.names.length
    ? isCommonJs(file) !== isCommonJs(source)
    : /\.[cm]js$/.test(to) && isCommonJs(file) !== isCommonJs(source);
  if (kindOf(from.path) !== kindOf(to) || isOtherSystem)
    refuse(
      `${old} and ${shown} differ in language or in module system`,
      `choose a .${extensionOf(from.path)} file like ${old}`,
    );
}

export function checkSelection(move: Move, selection: Selection): void {
  const { file } = selection;
  if (jsxIn(file).some((it) => selection.holds(it)) && /\.[cm]?ts$/.test(move.to))
    refuse(`the code has JSX, which ${move.show(move.to)} cannot hold`, 'choose a .tsx file');
  for (const isMoving of [true, false]) {
    const others = isMoving ? selection.staying : selection.moving;
    for (const [name, uses] of selection.uses(isMoving)) {
      const declared = others.get(name)?.map(({ nameStart }) => file.slice(selection.statementAt(nameStart)));
      const isAssigned = (offset: number) =>
        ASSIGNED.test(file.code.slice(offset + name.length, offset + 200)) ||
        /(?:\+\+|--)$/.test(file.code.slice(offset - 2, offset));
      if (
        declared?.some((it) => /^(?:export\s+)?(?:let|var)\b/.test(it)) &&
        uses.some(({ offset }) => isAssigned(offset))
      )
        refuse(
          `${name} would be imported by code that assigns to it`,
          `keep ${name} together with all that assigns to it`,
        );
      if (declared?.some((it) => /^(?:module\.)?exports\b/.test(it)))
        refuse(
          `${name} is used through the file's own exports`,
          'declare it under its name first, or move its users too',
        );
    }
  }
  for (const { 0: found, index } of file.code.matchAll(OWN_MODULE)) {
    const isDeclaration = file.statements.some(({ start }) => start === index);
    if ((selection.holds(index) && !isDeclaration) || found === 'eval(')
      move.review(
        file.path,
        index,
        `${found.replace('(', '')} would ${found === 'eval(' ? 'see other names' : 'be that of another module'}`,
      );
  }
  // A function that is called as `module.name()` has the module for `this`.
  for (const { 1: name, index } of file.code.matchAll(/\bthis\.([\w$]+)/g)) {
    const statement = selection.statementAt(index);
    const isInFunction = /^(?:(?:export\s+)?(?:async\s+)?function\b|(?:module\.)?exports\b)/.test(
      file.slice(statement),
    );
    if (isInFunction && (selection.holds(index) ? selection.staying : selection.moving).has(name!))
      move.review(file.path, index, `this.${name} may mean the module's ${name}, which would be in the other file`);
  }
  for (const statement of selection.statements.filter((it) =>
    /^[^{\n]*(?:\{[^}\n]*\}\s*)?=\s*\(?await\b/.test(file.slice(it)),
  ))
    move.review(file.path, statement.start, 'this waits while its module loads, and other modules would wait for it');
  const entangled = selection.statements
    .map((it) => file.slice(it))
    .find((it) => /^(?:module\.exports\s*=|export\s*=|declare\s+(?:global|module)\b)/.test(it));
  if (entangled)
    refuse(`the code is part of \`${entangled.split('\n', 1)[0]}\``, 'declare it on its own first, or move the file');
}
