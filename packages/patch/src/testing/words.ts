// Splits a command into arguments as a shell would, and refuses all that only a shell could do.
import { ReforgeError } from '@reforge/host/internal';

/** A backslash is a path separator unless a quote or a space follows it. */
const PIECE = /([ \t]+)|'([^']*)'|"((?:\\"|[^"])*)"|\\(['" ])|([;&|<>`\r\n\0'"]|\$[({\w])|(.)/gs;

export function splitWords(command: string): string[] {
  const words: string[] = [];
  let word: string | undefined;
  for (const [, space, single, double, escaped, syntax, plain] of `${command.trim()} `.matchAll(PIECE)) {
    if (syntax !== undefined) throw needsShell(command, syntax);
    if (space === undefined) word = (word ?? '') + (single ?? double?.replaceAll('\\"', '"') ?? escaped ?? plain);
    else if (word !== undefined) {
      words.push(word);
      word = undefined;
    }
  }
  return word === undefined ? words : [...words, word];
}

function needsShell(command: string, syntax: string): ReforgeError {
  const problem = /['"]/.test(syntax)
    ? 'has an unclosed quote'
    : `holds ${JSON.stringify(syntax)}, but no shell runs it`;
  return new ReforgeError(
    'COMMAND_NOT_ALLOWED',
    `${JSON.stringify(command)} ${problem}`,
    'give one program and its arguments',
  );
}
