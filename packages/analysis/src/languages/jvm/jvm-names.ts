// The names by which Java knows Kotlin's declarations, and Kotlin knows Java's accessors, and the words that are none.
import { type FileFacts, TOP_LEVEL } from '@reforge/parser/internal';
import { derived } from '../../base/collections.ts';
import { baseName, withoutExtension } from '../../base/paths.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';

/** The reserved words. */
export const JAVA_WORDS = `_ abstract assert boolean break byte case catch char class const continue default do double else
  enum extends false final finally float for goto if implements import instanceof int interface long native new null
  package private protected public return short static strictfp super switch synchronized this throw throws transient
  true try void volatile while`;
export const KOTLIN_WORDS = `_ as break class continue do else false for fun if in interface is null object package return
  super this throw true try typealias typeof val var when while`;
const ACCESSOR = /^(?:get|set|is)(?=[^a-z])/;

/** What `@JvmName` calls each definition, by its index; `TOP_LEVEL` stands for the file. */
export const renamings = derived(({ directives }: FileFacts) =>
  directives.flatMap((directive) => {
    const [kind, index, name = ''] = directive.split(' ');
    return kind === 'JvmName' ? [{ index: Number(index), name }] : [];
  }),
);

/** The class that holds a Kotlin file's top-level functions and properties. */
export function facadeName({ path, facts }: SourceFile): string {
  const renamed = renamings(facts).find(({ index }) => index === TOP_LEVEL);
  return renamed?.name ?? `${capitalised(withoutExtension(baseName(path)).replace(/[^\p{L}\d]/gu, '_'))}Kt`;
}

/** The names of the methods that reading or writing a property may call. */
export function accessorNames(property: string, isWrite: boolean): string[] {
  const isFlag = /^is[^a-z]/.test(property);
  const stem = isFlag ? property.slice(2) : capitalised(property);
  // `url` also stands for `getURL`, and `urlPath` for `getURLPath`.
  const shouted = stem.replace(/^.[a-z\d]*/, (word) => word.toUpperCase());
  if (isFlag && !isWrite) return [property];
  return [...new Set([stem, shouted])].map((it) => `${isWrite ? 'set' : 'get'}${it}`);
}

/** The names of the properties that an accessor may stand for; none for any other method. */
export function propertyNames(method: string): string[] {
  const prefix = ACCESSOR.exec(method)?.[0];
  if (prefix === undefined) return [];
  const stem = method.slice(prefix.length);
  return [stem[0]!.toLowerCase() + stem.slice(1), stem, `is${stem}`];
}

export function isCapitalised(name: string): boolean {
  const first = name.charAt(0);
  return first !== first.toLowerCase();
}

function capitalised(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1);
}

/** Whether a dotted name is `outer` or lies below it. */
export function isUnder(outer: string, name: string): boolean {
  return `${name}.`.startsWith(`${outer}.`);
}
