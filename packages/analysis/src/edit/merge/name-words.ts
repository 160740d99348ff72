// Words for the names of what several copies share.

const LINKS = new Set(['by', 'for', 'to', 'from', 'with', 'of', 'in', 'on', 'as', 'and', 'or', 'at', 'is']);

/** What a literal is, by its look. The first that fits all of a slot's is taken. */
const LOOKS: [RegExp, string][] = [
  [/^(?:true|false)$/i, 'enabled'],
  [/^\w?["'`]https?:/, 'url'],
  [/^\w?["'`]\/[^ ]*$/, 'path'],
  [/^\w?["'`]+\s*(?:SELECT|INSERT|UPDATE|DELETE|WITH|CREATE)\s/, 'query'],
  [/^["'](?:GET|POST|PUT|PATCH|DELETE)["']$/, 'method'],
  [/^["'](?:[#.][a-zA-Z]|\w+\[)/, 'selector'],
  [/^\//, 'pattern'],
  [/["'`].*(?:fail|error|unable|could not|cannot|invalid)/is, 'error message'],
  [/["'`].*success/is, 'success message'],
  [/^\w?["'`].*\w.* |\(["']/s, 'message'],
  [/^\w?["'`]\p{Lu}\p{Ll}/u, 'label'],
  [/^\w?["'`][\w.:-]+["'`]$/, 'name'],
  [/^\w?["'`]/, 'text'],
];

export function lookOf(literals: readonly string[]): string {
  return LOOKS.find(([pattern]) => literals.every((it) => pattern.test(it)))?.[1] ?? 'value';
}

/** Those of the first that all have, in its order. */
export function commonWords(all: readonly string[][]): string[] {
  const common = [...new Set(all[0])].filter((word) => all.every((it) => it.includes(word)));
  while (LINKS.has(common.at(-1) ?? '') && common.length < all[0]!.length) common.pop();
  return common;
}
