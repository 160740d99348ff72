// What keeps symbols of a script from moving.
import { type Definition, FileFlag, Use } from '@reforge/parser/internal';
import { extensionOf } from '../../../base/paths.ts';
import { type Move, refuse } from '../../../edit/move/move.ts';
import type { NameUse, Selection } from '../../../edit/move/selection.ts';
import type { EditedFile } from '../../../edit/text/edited-file.ts';
import { boundReferences } from '../../../graph/bound-uses.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import { DECLARATION, SCRIPT } from '../extensions.ts';
import { jsxIn } from './dialects.ts';
import { usesRequire } from './exports.ts';

/** What stands for the module that the code is in. */
const OWN_MODULE =
  /(?<![\w$.])(?:module(?=\.(?:exports|parent|id|filename)\b)|exports(?=[.[])|require\.main|import\.meta\.(?:main|hot)|eval\()/g;
const ASSIGNED = /^\s*(?:(?:[-+*/%&|^]|\*\*|<<|>>>?|&&|\|\||\?\?)?=(?![=>])|\+\+|--|[\w$\s,]*[\]}]\s*=(?![=>]))/;

export function checkFiles(move: Move, source: EditedFile, target: SourceFile | undefined, file: EditedFile): void {
  const { from, to } = move;
  const component = [from.path, to].find((it) => !SCRIPT.test(it));
  if (component) refuse(`${move.show(component)} is a component, and symbols move between plain modules only`);
  const script = [from, target].find(
    (it) =>
      it &&
      it.facts.flags & FileFlag.Global &&
      it.facts.definitions.length > 0 &&
      move.importersOf(it.path).length === 0,
  );
  if (script) refuse(`${move.show(script.path)} is a script whose names are global`, 'make it a module first');
  const kindOf = (path: string) => `${DECLARATION.test(path)} ${extensionOf(path).includes('ts')}`;
  const isOtherSystem =
    (target || /\.[cm]js$/.test(to)) && usesRequire(move, file, source) !== usesRequire(move, source);
  if (kindOf(from.path) !== kindOf(to) || isOtherSystem)
    refuse(
      `${move.source} and ${move.target} differ in language or in module system`,
      `choose a .${extensionOf(from.path)} file like ${move.source}`,
    );
}

/** The variables of the other side that the moving code, or the rest, assigns to. */
export function assignedAcross(selection: Selection, isMoving: boolean): string[] {
  return assignedBy(selection, isMoving, isMoving ? selection.staying : selection.moving);
}

function assignedBy(selection: Selection, isMoving: boolean, others: ReadonlyMap<string, Definition[]>): string[] {
  const { file } = selection;
  const isVariable = ({ nameStart }: Definition) =>
    /^(?:export\s+)?(?:let|var|(?:async\s+)?function|class)\b/.test(file.slice(selection.statementAt(nameStart)));
  const isAssigned = ({ name, offset }: NameUse) =>
    ASSIGNED.test(file.code.slice(offset + name.length, offset + 200)) ||
    /(?:\+\+|--)$/.test(file.code.slice(offset - 2, offset));
  const uses = [...selection.uses(isMoving)];
  return uses.flatMap(([name, all]) =>
    others.get(name)?.some(isVariable) && all.some((it) => it.use !== Use.Type && isAssigned(it)) ? name : [],
  );
}

export function checkSelection(move: Move, selection: Selection, isCommonJs: boolean): void {
  const { file } = selection;
  if (jsxIn(file).some((it) => selection.holds(it)) && /\.[cm]?ts$/.test(move.to))
    refuse(`the code has JSX, which ${move.target} cannot hold`, 'choose a .tsx file');
  for (const isMoving of [true, false]) {
    for (const name of assignedAcross(selection, isMoving))
      refuse(
        `${name} would be imported by code that assigns to it`,
        `keep ${name} together with all that assigns to it`,
      );
    const [own, others] = isMoving ? [selection.moving, selection.staying] : [selection.staying, selection.moving];
    const isRead = (name: string) =>
      selection
        .uses(!isMoving)
        .get(name)
        ?.some(({ use }) => use !== Use.Export);
    for (const name of isCommonJs ? assignedBy(selection, isMoving, own).filter(isRead) : [])
      refuse(
        `${name} is assigned again, which a module that requires it would not see`,
        `keep ${name} together with all that uses it`,
      );
    for (const name of selection.uses(isMoving).keys()) {
      const declared = others.get(name)?.map(({ nameStart }) => file.slice(selection.statementAt(nameStart)));
      if (declared?.some((it) => /^(?:module\.)?exports\b/.test(it)))
        refuse(
          `${name} is used through the file's own exports`,
          'declare it under its name first, or move its users too',
        );
    }
  }
  checkUnnamedExports(move, selection);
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
  const entangled = selection.texts.find((it) =>
    /^(?:module\.exports\s*=|export\s*=|declare\s+(?:global|module)\b)/.test(it),
  );
  if (entangled)
    refuse(`the code is part of \`${entangled.split('\n', 1)[0]}\``, 'declare it on its own first, or move the file');
}

/** `exports.total = ...` declares no `total` for the code of the file that it enters. */
function checkUnnamedExports(move: Move, selection: Selection): void {
  const isUnnamed = (name: string) =>
    selection.moving
      .get(name)
      ?.some(({ nameStart }) => /^(?:module\.)?exports\b/.test(selection.file.slice(selection.statementAt(nameStart))));
  const target = move.graph.program.fileAt(move.to);
  const uses = target ? boundReferences(move.graph, target).filter(({ symbol }) => move.symbols.has(symbol)) : [];
  const name = uses.map(({ symbol }) => move.graph.program.definition(symbol).name).find(isUnnamed);
  if (name) refuse(`${move.target} uses ${name}, which is only a member of exports`, 'declare it under its name first');
}
