// `reforge hook`, which an editor runs after each edit.
import { buffer } from 'node:stream/consumers';
import { decodeText } from '@reforge/host/internal';
import { answerHook } from '@reforge/setup/internal';
import { printLines } from '../terminal.ts';

export async function hook(editor: 'claude' | 'opencode'): Promise<void> {
  const answer = await answerHook(editor, decodeText(await buffer(process.stdin))?.text ?? '');
  if (answer) printLines([answer]);
}
