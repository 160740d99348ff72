// A Rust trait must be imported wherever its methods are called, although no call names it.
import type { Excision } from '../../edit/remove/excision.ts';
import { namesIn } from '../../edit/remove/uses.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import { symbolsOf } from '../../graph/resolve/values.ts';

/** The methods of well-known traits outside the standard prelude. */
export const KNOWN_METHODS: Record<string, RegExp> = {
  Read: /^(?:read\w*|bytes|chain|take|by_ref)$/,
  Write: /^(?:write\w*|flush|by_ref)$/,
  BufRead: /^(?:read_line|read_until|skip_until|lines|split|fill_buf|consume)$/,
  Seek: /^(?:seek\w*|rewind|stream_\w+)$/,
  IsTerminal: /^is_terminal$/,
  FromStr: /^from_str$/,
  Error: /^(?:source|description|cause)$/,
  Display: /^fmt$/,
  Debug: /^fmt$/,
  Hash: /^hash(?:_slice)?$/,
  Hasher: /^(?:finish|write\w*)$/,
  Deref: /^deref$/,
  DerefMut: /^deref_mut$/,
  Borrow: /^borrow$/,
  Any: /^type_id$/,
  Future: /^poll$/,
  Context: /^(?:with_)?context$/,
  Serialize: /^serialize$/,
  Deserialize: /^deserialize$/,
};

const TRAIT_NAME = /Ext$|^(?:As|Into|To|TryInto)[A-Z]/;
/** Standard modules whose other names are types, with methods that need no import. */
export const OWN_METHODS = /^(?:std|core|alloc)::(?:collections|sync|rc|cell|path|fs|time|ffi|net|process)\b/;

/** The offsets at which the import may be needed for a method. */
export function traitUses(excision: Excision, file: SourceFile, index: number): number[] {
  const { evaluator, program } = excision.site.view.graph;
  const { uncommented: code } = excision.sourceOf(file);
  const { name, specifier } = file.facts.imports[index]!;
  const callsOf = (isMethod: (member: string) => boolean) =>
    [...namesIn(file).members].flatMap(([member, offsets]) => (isMethod(member) ? offsets : []));
  const own = symbolsOf(evaluator.resolverOf(file).importValue(file, index)).filter(
    (it) => program.fileOf(it).role !== 'prelude',
  );
  if (own.length > 0) {
    const traits = own.filter((it) => program.definition(it).kind === 'interface');
    return callsOf((member) => traits.some((it) => program.children(it, member).length > 0));
  }
  if (Object.hasOwn(KNOWN_METHODS, name)) {
    const macros = name === 'Write' ? [...code.matchAll(/\bwrite(?:ln)?!/g)].map((it) => it.index) : [];
    return [...callsOf((member) => KNOWN_METHODS[name]!.test(member)), ...macros];
  }
  const asTrait = new RegExp(
    String.raw`(?:\bimpl(?:<.*>)?|\bdyn|\+|\b[A-Z]\w?:|>:|<[^<>\n]* as|\btrait \w+:|derive\([^)]*)\s*\b${name}\b`,
  );
  const mayBeTrait =
    /^[A-Z]/.test(name) && (TRAIT_NAME.test(name) || asTrait.test(code) || specifier.includes('::os::'));
  // `Name::method(value)` shows a method that `value.method()` may need the import for.
  const qualified = new Set([...code.matchAll(new RegExp(String.raw`\b${name}::(\w+)`, 'g'))].map((it) => it[1]));
  const isMethodCall = (offset: number) => code[offset - 1] === '.';
  if (!mayBeTrait)
    return /^[A-Z]/.test(name) && !OWN_METHODS.test(specifier)
      ? callsOf((it) => qualified.has(it)).filter(isMethodCall)
      : [];
  // Any call that stays may be of one of its methods. A call that goes shows nothing.
  return callsOf(() => true).filter((offset) => !excision.isGone(file, offset));
}
