// Parses TOML as people save it.
import { messageOf, ReforgeError } from '@reforge/host/internal';
import { parse, TomlError } from 'smol-toml';

/** Accepts a byte order mark, any line ends and TOML 1.1. Throws `BAD_TOML`, with the line; `file` is the name to use there. */
export function parseToml(text: string, file = 'the file'): Record<string, unknown> {
  try {
    return parse(text.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n'), { integersAsBigInt: 'asNeeded' });
  } catch (error) {
    const place = error instanceof TomlError ? ` at line ${error.line}, column ${error.column}` : '';
    const cause = messageOf(error).split('\n')[0]!.replace('Invalid TOML document: ', '');
    throw new ReforgeError('BAD_TOML', `${file} is not valid TOML${place} (${cause})`, 'correct it', { cause: error });
  }
}
