// What a search says when its regular expression runs away.
import type { TimeLimit } from '@reforge/host/internal';

export const REGEX_LIMIT = {
  subject: 'the regular expression',
  remedy: 'avoid a repetition inside a repetition, such as (a+)+, or narrow the search with path',
  milliseconds: 5000,
} satisfies TimeLimit;
