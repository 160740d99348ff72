// Masks for valid Python that the grammar fails on.
import type { Mask } from '../../syntax/masks.ts';

/** `def f[T = int]` reads as a bound, which keeps the default's names in sight. */
const typeParameterDefaults: Mask = (text) =>
  text.replace(/(?<=^[ \t]*(?:async def|def|class|type) +\w+ *)\[(?:[^[\]]|\[(?:[^[\]]|\[[^[\]]*\])*\])*\]/gm, (list) =>
    list.replace(/(?<=[[,]\s*)\*{0,2}\w+\s*=\s*\*?|=/g, (found) =>
      found === '=' ? '|' : found.replaceAll('*', ' ').replace('=', ':'),
    ),
  );

export const REPAIRS = [typeParameterDefaults];
