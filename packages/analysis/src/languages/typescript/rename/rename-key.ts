// Renames a key of a constant object wherever the object is used, and lists the uses that see all its keys.
import { ReforgeError } from '@reforge/host/internal';
import { isListing, Op, Use } from '@reforge/parser/internal';
import { groupBy } from '../../../base/collections.ts';
import { usesOf } from '../../../edit/references.ts';
import { OTHER_NAME, whyNoIdentifier } from '../../../edit/rename/refusals.ts';
import type { Concern, RenameDraft } from '../../../edit/rename/rename-draft.ts';
import type { SourceText } from '../../../edit/text/source-text.ts';
import type { Graph } from '../../../graph/graph.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import { symbolsOf } from '../../../graph/resolve/values.ts';
import type { ConstantKey, KeyRenaming } from '../../contract/renaming.ts';
import { noteLeftovers } from './key-leftovers.ts';
import { type Entry, entriesAt, patternBefore, sourceText } from './object-keys.ts';

const ACCESS =
  /^\s*!?\s*(?:\??\.\s*(?<word>[\p{L}\p{N}_$]+)|(?:\?\.)?\[\s*(?:(['"`])(?<name>[^'"`$]*)\2|(?<digits>\d+))\s*\])/du;
const OWN_METHOD = /^(?:hasOwnProperty|propertyIsEnumerable|valueOf)$/;
const QUALIFIERS = /(?:[\w$]+\s*\??\.\s*)*$/;
/** What may stand before the object, and why a use there needs a reader. */
const WHOLE_USES: [RegExp, Concern, string][] = [
  [
    /\bObject\.(?:keys|entries|getOwnProperty\w+)\(\s*$|\bfor\s*\([^)]* in $/,
    'lookup',
    'this goes through the keys of',
  ],
  [/\b(?:stringify|json|send|dump|structuredClone)\(\s*$/, 'exposed', 'this stores or sends the keys of'],
  [/\sin\s+$/, 'lookup', 'this may look up the key in'],
  [/(?:)/, 'exposed', 'this passes on the whole of'],
];
const REACH = 200;

/** A use of an object, with the code on either side of it. */
interface Place {
  offset: number;
  before: string;
  after: string;
}

export const keyRenaming: KeyRenaming = {
  async offsetOf(graph, { variable, keys }) {
    const source = await sourceText(graph, graph.program.fileOf(variable).path);
    return entriesAt(graph, source, variable, keys.slice(0, -1))?.find(({ key }) => key?.name === keys.at(-1))?.start;
  },
  rename: (draft, key, newName) => new KeyRename(draft, key, newName).run(),
};

class KeyRename {
  readonly #draft: RenameDraft;
  readonly #graph: Graph;
  readonly #key: ConstantKey;
  readonly #name: string;
  readonly #newName: string;
  readonly #object: string;
  /** The offsets that were rewritten, by file. */
  readonly #done = new Set<string>();
  #isTyped = false;

  constructor(draft: RenameDraft, key: ConstantKey, newName: string) {
    this.#draft = draft;
    this.#graph = draft.view.graph;
    this.#key = key;
    this.#name = key.keys.at(-1)!;
    this.#newName = newName;
    this.#object = [this.#graph.program.definition(key.variable).name, ...key.keys.slice(0, -1)].join('.');
  }

  async run(): Promise<void> {
    const [graph, { variable }] = [this.#graph, this.#key];
    const problem = whyNoIdentifier(this.#newName, '__proto__', this.#newName.replaceAll('$', '_'));
    if (problem) throw new ReforgeError('INVALID_NAME', `${JSON.stringify(this.#newName)} is ${problem}`, OTHER_NAME);
    const home = graph.program.fileOf(variable);
    this.#renameEntry(await sourceText(graph, home.path));
    const uses = groupBy(usesOf(graph, variable), ({ file }) => file);
    for (const file of graph.files.filter(({ family }) => family === home.family)) {
      const text = graph.texts.read(file.path);
      if (!uses.has(file) && !text.includes(this.#name)) continue;
      const source = await sourceText(graph, file.path);
      for (const { offset, use } of uses.get(file) ?? []) if (!isListing(use)) this.#follow(source, offset, use);
      this.#renameByValue(file, source);
    }
    for (const { file, offset } of usesOf(graph, variable, 'possible'))
      this.#draft.doubt(file.path, offset, 'lookup', `this may reach ${this.#object} by way of its module`);
    const isDone = (path: string, offset: number) => this.#done.has(`${path}:${offset}`);
    await noteLeftovers(this.#draft, {
      variable,
      object: this.#object,
      name: this.#name,
      isTyped: this.#isTyped,
      isDone,
    });
  }

  #renameEntry(source: SourceText): void {
    const { variable, keys } = this.#key;
    const { nameStart, signatureEnd, end, docStart, docEnd } = this.#graph.program.definition(variable);
    const entries = entriesAt(this.#graph, source, variable, keys.slice(0, -1))!;
    if (entries.some(({ key }) => key?.name === this.#newName)) this.#refuseCollision();
    const types = [
      /:([\s\S]*)/.exec(source.code.slice(nameStart, signatureEnd)),
      /[})]\s*(?:as const\s+)?(?:satisfies|as(?! const))\s+((?:[^{}]|\{[^{}]*\})*)$/.exec(
        source.code.slice(signatureEnd, end),
      ),
      /@(?:type|satisfies) *\{(.*)/.exec(source.text.slice(docStart, docEnd)),
    ];
    const type = types.find(
      (it) =>
        it &&
        !(keys.length === 1 && /^\s*(?:Readonly<)?(?:(?:Record|Object\.?)<string,|\{\s*\[\w+: string\])/.test(it[1]!)),
    );
    if (type)
      throw new ReforgeError(
        'CANNOT_RENAME',
        `${this.#object}.${this.#name} has its name from its object's declared type`,
        'rename the member of that type',
      );
    for (const entry of entries) {
      if (entry.key?.name === this.#name) this.#rewriteEntry(source, entry);
      if (!entry.key)
        this.#draft.doubt(source.path, entry.start, 'lookup', 'its object has keys that are not written out');
    }
  }

  #refuseCollision(): never {
    throw new ReforgeError('NAME_COLLISION', `${this.#object} has a key of that name already`, OTHER_NAME);
  }

  /** A shorthand keeps its variable. */
  #rewriteEntry(source: SourceText, { key, value, end }: Entry): void {
    const isShorthand = value === undefined && /^\s*(?:=|$)/.test(source.code.slice(key!.end, end));
    this.#rewrite(source.path, key!.start, isShorthand ? `${this.#newName}: ${this.#name}` : this.#newName);
  }

  #rewrite(path: string, start: number, text = this.#newName): void {
    if (this.#done.has(`${path}:${start}`)) return;
    this.#done.add(`${path}:${start}`);
    this.#draft.replace(path, start, start + this.#name.length, text);
  }

  /** Reads on from a use of the variable, key by key, until the code leaves the way to the renamed one. */
  #follow(source: SourceText, offset: number, use: Use): void {
    const { keys } = this.#key;
    // A type may stand in a doc comment.
    const text = use === Use.Type && source.uncommented[offset] === ' ' ? source.text : source.uncommented;
    const before = text.slice(Math.max(0, offset - REACH), offset).replace(QUALIFIERS, '');
    let at = offset + /^[\p{L}\p{N}_$]*/u.exec(text.slice(offset, offset + REACH))![0].length;
    for (const [depth, wanted] of keys.entries()) {
      if (/\(\s*typeof $/.test(before) && text[at] === ')') at++;
      const { 0: access = '', groups, indices } = ACCESS.exec(text.slice(at, at + REACH)) ?? {};
      const name = groups?.word ?? groups?.name ?? groups?.digits;
      const isLast = depth === keys.length - 1;
      if (name === undefined || OWN_METHOD.test(name)) {
        this.#useWhole(source, { offset, before, after: text.slice(at, at + REACH) }, keys.slice(depth));
        return;
      }
      if (isLast && name === this.#newName) this.#refuseCollision();
      if (name !== wanted) return;
      if (isLast)
        this.#rewrite(
          source.path,
          at + (indices!.groups!.word ?? indices!.groups!.name ?? indices!.groups!.digits)![0],
        );
      at += access.length;
    }
  }

  /** `keys` lead from the object that is used here to the renamed one. */
  #useWhole(source: SourceText, place: Place, keys: readonly string[]): void {
    const { offset, before, after } = place;
    const isDirect = keys.length === 1;
    const doubt = (concern: Concern, what: string) =>
      this.#draft.doubt(source.path, offset, concern, `${what} ${this.#object}`);
    if (/\btypeof $/.test(before)) {
      // `T[keyof T]` is the type of the values.
      const isOfValues =
        isDirect && (/^\[keyof typeof /.test(after) || (/\[keyof typeof $/.test(before) && after[0] === ']'));
      this.#isTyped ||= !isOfValues;
      return;
    }
    if (/^\s*!?(?:\?\.)?\[/.test(after)) doubt('lookup', 'a computed key may be this one of');
    else if (!this.#isSettled(source, place, keys)) {
      const [, concern, what] = WHOLE_USES.find(([it]) => it.test(before))!;
      doubt(concern, what);
    }
  }

  /** Rewrites a use that names the keys which it wants, and passes over one that wants none. */
  #isSettled(source: SourceText, { offset, before, after }: Place, keys: readonly string[]): boolean {
    const isDirect = keys.length === 1;
    const pattern = /^\s*(?:[;,)\n]|$)/.test(after) ? patternBefore(source, offset) : undefined;
    if (pattern) {
      const taken = pattern.filter(({ key }) => key?.name === keys[0]);
      for (const entry of isDirect ? taken : []) this.#rewriteEntry(source, entry);
      return pattern.every(({ key }) => key) && (isDirect || taken.length === 0);
    }
    if (isDirect && /\bObject\.values\(\s*$/.test(before)) return /^\s*\)/.test(after);
    if (/(?:^|[;\n])\s*Object\.(?:freeze|seal)\(\s*$/.test(before)) return /^\s*\)/.test(after);
    const [, , asked] = /(['"])([^'"]*)\1\s+in\s+$/.exec(before) ?? [];
    if (isDirect && asked === this.#name)
      this.#rewrite(source.path, source.text.lastIndexOf(asked, before.length + Math.max(0, offset - REACH) - 1));
    return asked !== undefined;
  }

  /** Members of whatever else is known to be the object, such as a local or `this`. */
  #renameByValue(file: SourceFile, source: SourceText): void {
    const { variable, keys } = this.#key;
    const { expressions, facts } = file;
    const isObject = (expr: number, path: readonly string[]): boolean =>
      path.length === 0
        ? symbolsOf(this.#graph.evaluator.evaluate(file, expr)).join() === `${variable}`
        : expressions.op(expr) === Op.Member &&
          expressions.name(expr) === path.at(-1) &&
          isObject(expressions.object(expr), path.slice(0, -1));
    for (let at = 0; at < facts.references.count; at++) {
      const offset = facts.references.offset(at);
      const isDotted =
        source.code.startsWith(this.#name, offset) && /\.\s*$/.test(source.code.slice(offset - 20, offset));
      if (isDotted && isObject(facts.references.expr(at), keys)) this.#rewrite(file.path, offset);
    }
  }
}
