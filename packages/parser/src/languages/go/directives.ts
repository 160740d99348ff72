// Comments that the compiler or a generator reads.
import type { Handlers } from '../../extract/walker.ts';
import type { GoWalker } from './walker.ts';

const FILE_DIRECTIVE =
  /\/\/(?:go:(?:build|embed|generate|linkname)|\s*\+build|\s*@(?:Success|Failure|Response|Param))\s/iy;
/** `//export`, `//tool:directive`, the `// +marker` of Kubernetes' generators, `// swagger:model` and annotations
 * such as `// @Route(..)`. Of a linter's directives, only one that excuses unused code counts. */
const DECLARATION_DIRECTIVE =
  /^[ \t]*\/\/(export(?= )|(?:no)?lint:.*?\b(?:unused|deadcode|U1000)\b|(?!nolint|go:generate)[a-z\d]+:[a-z][\w-]*| ?\+[a-z][\w-]+| swagger:\w+| ?@(?:[A-Z]\w+(?=\()|[Rr]outer\b))/gm;
const NONE: readonly string[] = [];

export const directiveHandlers: Handlers<GoWalker> = {
  comment({ tree, directives }, node) {
    FILE_DIRECTIVE.lastIndex = tree.start(node);
    if (FILE_DIRECTIVE.test(tree.source)) directives.push(tree.text(node).slice(2).trim());
  },
};

/** The names of the directives in a doc comment. They play the part of decorators. */
export function directivesIn(comment: string): readonly string[] {
  return comment.match(DECLARATION_DIRECTIVE)?.map((found) => found.trimStart().slice(2).trim()) ?? NONE;
}
