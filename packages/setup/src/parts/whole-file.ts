// A file that is all Reforge's, until the user edits it.
import { hashContent } from '@reforge/host/internal';
import type { Launch } from '../launch.ts';
import type { Part } from './part.ts';

/** `launchIn` reads back the launch that a text was written for, where the content depends on one. */
export function wholeFile(
  kind: Part['kind'],
  file: string,
  content: (launch: Launch) => string,
  launchIn: (text: string) => Launch = () => ({ node: '', script: '' }),
): Part {
  const isUnedited = (text: string) => hashOf(text) === hashOf(content(launchIn(text)));
  return {
    kind,
    file,
    isIn: (text) => text !== undefined,
    add(text, launch, force) {
      if (text === undefined) return content(launch);
      return hashOf(text) !== hashOf(content(launch)) && (force || isUnedited(text)) ? content(launch) : text;
    },
    remember: (before, after) => (before === after ? {} : { previous: before, written: hashOf(after) }),
    remove(text, memo, force) {
      if (!(force || memo?.written === hashOf(text) || isUnedited(text))) return text;
      return memo?.previous as string | undefined;
    },
  };
}

/** Git may have changed the line ends. */
function hashOf(text: string): string {
  return hashContent(text.replaceAll('\r\n', '\n'));
}
