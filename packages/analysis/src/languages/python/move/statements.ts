// What a Python module's top-level statements are to a move.
import type { Span } from '@reforge/parser/internal';
import type { Move } from '../../../edit/move/move.ts';
import type { EditedFile } from '../../../edit/text/edited-file.ts';
import type { SourceText } from '../../../edit/text/source-text.ts';
import { TYPING_GUARD } from './imports.ts';

/** What each module declares for itself, rather than importing another's. */
export const PER_MODULE =
  /^\w+(?:\s*:[^=]+)?\s*=\s*(?:\w+\.)?(?:(?:getLogger|get_logger)\((?:__name__)?\)$|(?:TypeVar|ParamSpec)\([^=]*$)/;
export const SETTING = /^(\w+)(?:\.\w+|\[[^\]\n]*\])*\s*[-+|]?=(?!=)/;

/** Those that are named after their module. */
export function loggersIn({ code }: SourceText): string[] {
  return code.match(/^\w+(?=.*\bget_?[lL]ogger\(__name__\))/gm) ?? [];
}

/** All but the docstring, `__all__`, and what is written again where it is needed. */
export function isMerged(file: EditedFile, destination: EditedFile): (statement: Span) => boolean {
  return (statement) => {
    const text = file.slice(statement);
    if (isDeclaredAgain(text, [file.code])) return !/get_?[lL]ogger/.test(text) && !destination.text.includes(text);
    const isDocstring = statement === file.statements[0] && file.isString(statement);
    return !isBoilerplate(statement, file) && !text.startsWith('__all__') && !isDocstring;
  };
}

export function isBoilerplate(statement: Span, source: SourceText): boolean {
  const text = source.slice(statement);
  return /^(?:import|from)\s/.test(text) || TYPING_GUARD.test(text) || isDeclaredAgain(text, [source.code]);
}

/** Whether each module has its own. A logger that one of `codes` sets up is no longer like any other. */
export function isDeclaredAgain(statement: string, codes: readonly string[]): boolean {
  if (!PER_MODULE.test(statement)) return false;
  const name = /^\w+/.exec(statement)![0];
  const isSetUp = new RegExp(`\\b${name}\\.(?:setLevel|add(?:Handler|Filter)|propagate|disabled|handlers)\\b`);
  return !codes.some((it) => isSetUp.test(it));
}

/** A decorator may evaluate the annotations of its function, and a base class those of its fields. */
export function isUnevaluated({ from }: Move, file: EditedFile, offset: number): boolean {
  const holder = from.facts.definitions.findLast(({ start, end }) => start <= offset && offset < end);
  const isFunction = holder?.kind === 'function' || holder?.kind === 'method' || holder?.kind === 'constructor';
  const before = file.code.slice(holder?.signatureEnd, offset);
  // Inside brackets, `name: value` is an entry.
  const isBalanced = before.split(/[({]/).length === before.split(/[)}]/).length;
  const isOfLocal = isBalanced && /\n\s*(?!else|try|finally|except)\w+:[^=\n]*$/.test(before);
  return (
    isFunction &&
    (offset < holder.signatureEnd || isOfLocal) &&
    holder.decorators.every((it) => /(?:method|property|overload|setter)$/.test(it))
  );
}
