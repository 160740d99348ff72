// Which words can name a symbol in each language.
import { ReforgeError } from '@reforge/host';
import type { Language } from '@reforge/parser';

const SCRIPT = `arguments await break case catch class const continue debugger default delete do else enum eval export
  extends false finally for function if implements import in instanceof interface let new null package private protected
  public return static super switch this throw true try typeof undefined var void while with yield`;
const RESERVED: Record<Language, string> = {
  typescript: SCRIPT,
  javascript: SCRIPT,
  python: `False None True and as assert async await break class continue def del elif else except finally for from
    global if import in is lambda nonlocal not or pass raise return try while with yield`,
  go: `_ break case chan const continue default defer else fallthrough for func go goto if import interface map package
    range return select struct switch type var`,
  java: `_ abstract assert boolean break byte case catch char class const continue default do double else enum extends
    false final finally float for goto if implements import instanceof int interface long native new null package private
    protected public return short static strictfp super switch synchronized this throw throws transient true try void
    volatile while`,
  kotlin: `_ as break class continue do else false for fun if in interface is null object package return super this throw
    true try typealias typeof val var when while`,
  rust: `_ Self abstract as async await become box break const continue crate do dyn else enum extern false final fn for
    gen if impl in let loop macro match mod move mut override priv pub ref return self static struct super trait true try
    type typeof unsafe unsized use virtual where while yield`,
};
const TYPESCRIPT_TYPES = 'any bigint boolean never number object string symbol unknown';
const IDENTIFIER = /^[\p{ID_Start}_]\p{ID_Continue}*$/u;

/** Throws `INVALID_NAME`. After a dot, JavaScript allows any word. */
export function assertValidName(name: string, language: Language, sort: 'member' | 'type' | 'other'): void {
  const isScript = language === 'typescript' || language === 'javascript';
  const plain = isScript || language === 'java' ? name.replaceAll('$', '_') : name;
  const reserved = isScript && sort === 'member' ? 'constructor' : RESERVED[language];
  const words = `${reserved} ${language === 'typescript' && sort === 'type' ? TYPESCRIPT_TYPES : ''}`.split(/\s+/);
  const isWord = IDENTIFIER.test(isScript && sort === 'member' ? plain.replace(/^#/, '') : plain);
  if (isWord && !words.includes(name)) return;
  const problem = `${JSON.stringify(name)} is ${isWord ? 'a reserved word' : 'not an identifier'} in ${language}`;
  throw new ReforgeError('INVALID_NAME', problem, 'choose another name');
}
