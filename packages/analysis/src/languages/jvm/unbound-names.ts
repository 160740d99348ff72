// Whether a name that nothing binds in Kotlin or Java is a fault. Much is in scope unasked, so most need a clue.
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import type { ValidationRules } from '../contract/validation.ts';

const OBJECT_METHOD =
  /^(?:getClass|hashCode|equals|toString|clone|finalize|wait|notify(?:All)?|values|valueOf|ordinal|name|compareTo)$/;
const STANDARD = /^(?:Any|Unit|Nothing|Boolean|Int|Long|Float|Double|String|CharSequence|Throwable|OptIn|Suppress)$/;
/** The packages whose names need no import. */
const DEFAULT_IMPORT =
  /^(?:java\.lang|kotlin(?:\.(?:annotation|collections|comparisons|io|ranges|sequences|text|jvm))?)(?:\.[A-Z]\w*|\.\w+)?$/;

export const judgeUnbound: ValidationRules['judgeUnbound'] = (graph, { file, name, offset, clue }) => {
  const { imports } = file.facts;
  const isJava = file.language === 'java';
  const isType = /^[A-Z](?:$|.*[a-z])/.test(name);
  const text = graph.texts.read(file.path);
  const line = text.slice(text.lastIndexOf('\n', offset) + 1, offset);
  if (OBJECT_METHOD.test(name) || STANDARD.test(name) || /\bcase\b|^\s*\/?\*/.test(line) || file.path.endsWith('.kts'))
    return undefined;
  const targets = graph.importTargets(file);
  const wildcards = imports.filter((it, at) => it.name === '*' && !('files' in targets[at]!));
  if (clue === 'was bound') return { doubt: isJava && wildcards.length === 0 && !isType ? undefined : UNASKED };
  if (wildcards.length > 0 || GENERATED.test(name)) return undefined;
  if (clue === 'known elsewhere' && isType && isImportedElsewhere(graph, file, name))
    return { doubt: isJava && !graph.program.byName.has(name) ? undefined : UNASKED };
  if (!isJava || isType) return undefined;
  // The head of a dotted name may be a package, and a constant may be a label.
  if (text[offset + name.length] === '.' && clue !== 'misspelt' && isPackageHead(graph, name)) return undefined;
  if (imports.some(({ specifier }) => specifier.startsWith('lombok'))) return undefined;
  return { doubt: /^[A-Z]/.test(name) || (text[offset + name.length] === '.' && !clue) ? UNASKED : undefined };
};

/** Android's build writes these into each module's package. */
const GENERATED = /^(?:R|BR|BuildConfig|Manifest)$/;
const UNASKED = 'it may be generated, or in scope without an import';

function isImportedElsewhere({ files }: Graph, file: SourceFile, name: string): boolean {
  const found = files.flatMap((it) =>
    it.language === file.language ? it.facts.imports.filter(({ alias }) => alias === name) : [],
  );
  const isInScope = (specifier: string) =>
    DEFAULT_IMPORT.test(specifier) || [specifier, specifier.replace(/\.\w+$/, '')].includes(file.facts.packageName);
  return found.length > 0 && !found.some(({ specifier }) => isInScope(specifier));
}

function isPackageHead({ files }: Graph, name: string): boolean {
  const startsWithIt = ({ specifier }: { specifier: string }) => specifier.startsWith(`${name}.`);
  return (
    /^(?:[a-z]{2,3}|javax?|jakarta|androidx?|kotlinx?)$/.test(name) ||
    files.some((it) => it.facts.imports.some(startsWithIt))
  );
}
