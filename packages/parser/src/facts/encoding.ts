// Facts as one buffer: what a worker sends and the cache keeps. Decoding copies no table.
import { DEFINITION_KINDS, type Definition, type FileFacts, VISIBILITIES } from './facts.ts';
import { Calls, Mentions, ProseWords, References, Transfers } from './tables.ts';

const TABLE_COUNT = 9;
const DEFINITION_SIZE = 15;
const NO_DECORATORS: readonly string[] = Object.freeze([]);

type Header = Pick<
  FileFacts,
  'packageName' | 'directives' | 'flags' | 'names' | 'imports' | 'exports' | 'functions' | 'gaps'
> & {
  decorators: Record<number, readonly string[]>;
};

/** Layout: the length of each table, the tables, then everything else as JSON. */
export function encodeFacts(facts: FileFacts): Uint8Array<ArrayBuffer> {
  const { packageName, directives, flags, names, imports, exports, functions, gaps, definitions } = facts;
  const header: Header = { packageName, directives, flags, names, imports, exports, functions, gaps, decorators: {} };
  definitions.forEach(({ decorators }, index) => {
    if (decorators.length > 0) header.decorators[index] = decorators;
  });
  const tables = [
    facts.lineStarts,
    facts.expressions,
    facts.references.rows,
    facts.mentions.rows,
    facts.proseWords.rows,
    facts.fingerprints,
    facts.calls.rows,
    facts.transfers.rows,
    packDefinitions(facts),
  ];
  const json = JSON.stringify(header);
  const integers = tables.reduce((sum, table) => sum + table.length + 1, 0);
  const bytes = new Uint8Array(integers * 4 + Buffer.byteLength(json));
  const view = new Int32Array(bytes.buffer, 0, integers);
  let at = tables.length;
  tables.forEach((table, index) => {
    view[index] = table.length;
    view.set(table, at);
    at += table.length;
  });
  Buffer.from(bytes.buffer).write(json, integers * 4);
  return bytes;
}

export function decodeFacts(encoded: Uint8Array): FileFacts {
  const { buffer, byteOffset, byteLength } = encoded.byteOffset % 4 === 0 ? encoded : new Uint8Array(encoded);
  const lengths = new Int32Array(buffer, byteOffset, TABLE_COUNT);
  let at = lengths.byteLength;
  const tables = Array.from(lengths, (length) => {
    const table = new Int32Array(buffer, byteOffset + at, length);
    at += table.byteLength;
    return table;
  });
  const header: Header = JSON.parse(Buffer.from(buffer, byteOffset + at, byteLength - at).toString());
  // Every file's facts have one shape, which keeps the code that reads them fast.
  return {
    lineStarts: tables[0]!,
    expressions: tables[1]!,
    references: new References(tables[2]!),
    mentions: new Mentions(tables[3]!, header.names),
    proseWords: new ProseWords(tables[4]!),
    fingerprints: tables[5]!,
    calls: new Calls(tables[6]!),
    transfers: new Transfers(tables[7]!),
    definitions: unpackDefinitions(tables[8]!, header),
    packageName: header.packageName,
    directives: header.directives,
    flags: header.flags,
    names: header.names,
    imports: header.imports,
    exports: header.exports,
    functions: header.functions,
    gaps: header.gaps,
  };
}

function packDefinitions({ definitions, names }: FileFacts): Int32Array {
  const nameIds = new Map(names.map((name, id) => [name, id]));
  const rows = new Int32Array(definitions.length * DEFINITION_SIZE);
  definitions.forEach((it, index) => {
    const identity = [nameIds.get(it.name)!, DEFINITION_KINDS.indexOf(it.kind), VISIBILITIES.indexOf(it.visibility)];
    const place = [it.flags, it.parent, it.start, it.end, it.nameStart, it.signatureEnd, it.docStart, it.docEnd];
    const types = [it.value, it.typeParameters, it.supertypes, it.attachesTo];
    rows.set(identity.concat(place, types), index * DEFINITION_SIZE);
  });
  return rows;
}

function unpackDefinitions(rows: Int32Array, { names, decorators }: Header): Definition[] {
  const definitions: Definition[] = [];
  for (let at = 0; at < rows.length; ) {
    definitions.push({
      name: names[rows[at++]!]!,
      kind: DEFINITION_KINDS[rows[at++]!]!,
      visibility: VISIBILITIES[rows[at++]!]!,
      flags: rows[at++]!,
      parent: rows[at++]!,
      start: rows[at++]!,
      end: rows[at++]!,
      nameStart: rows[at++]!,
      signatureEnd: rows[at++]!,
      docStart: rows[at++]!,
      docEnd: rows[at++]!,
      value: rows[at++]!,
      typeParameters: rows[at++]!,
      supertypes: rows[at++]!,
      attachesTo: rows[at++]!,
      decorators: decorators[definitions.length] ?? NO_DECORATORS,
    });
  }
  return definitions;
}
