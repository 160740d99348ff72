// What an oracle reports about a checkout, and the line format in which other programs report it.
import { ReforgeError } from '@reforge/host/internal';

export interface Definition {
  file: string;
  /** The line of its name; of the first one, for overloads. */
  line: number;
  name: string;
  /** `function`, `class`, `type` or `method`. */
  kind: string;
}

export interface Dump {
  /** The compiler and its version. */
  oracle: string;
  /** The files that the oracle vouches for. Whatever it says of any other file is ignored. */
  files: string[];
  imports: [from: string, to: string][];
  definitions: Definition[];
  uses: [user: string, target: Omit<Definition, 'kind'>][];
  /** Names that the compiler could not resolve. */
  undecided: [file: string, name: string][];
}

/** Reads one tab-separated record a line. The package's README lists the records. */
export function parseDump(text: string): Dump {
  const dump: Dump = { oracle: '', files: [], imports: [], definitions: [], uses: [], undecided: [] };
  for (const record of text.split(/\r?\n/).filter(Boolean)) {
    const [tag, ...fields] = record.split('\t');
    const [a = '', b = '', c = '', d = ''] = fields;
    switch (`${tag}/${fields.length}`) {
      case 'oracle/1':
        dump.oracle = a;
        break;
      case 'file/1':
        dump.files.push(a);
        break;
      case 'import/2':
        dump.imports.push([a, b]);
        break;
      case 'definition/4':
        dump.definitions.push({ file: a, line: Number(b), name: c, kind: d });
        break;
      case 'use/4':
        dump.uses.push([d, { file: a, line: Number(b), name: c }]);
        break;
      case 'undecided/2':
        dump.undecided.push([a, b]);
        break;
      default:
        throw new ReforgeError(
          'BAD_DUMP',
          `an oracle printed ${JSON.stringify(record)}`,
          'print only records on stdout',
        );
    }
  }
  return dump;
}
