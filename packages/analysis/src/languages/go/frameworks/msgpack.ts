// MessagePack lets a value encode itself.
import { type GoRule, library, methods } from '../rule.ts';

export const msgpack: GoRule = {
  name: 'MessagePack',
  ...library('github.com/vmihailenco/msgpack'),
  callbacks: methods('{En,De}codeMsgpack'),
};
