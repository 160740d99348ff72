// Collects the edits of a refactoring, and turns them into a plan. Nothing is written.
import { type DecodedText, decodeText, encodeText, NOT_TEXT, ReforgeError, type TextEncoding } from '@reforge/host';
import { dialectOf } from '@reforge/parser';
import type { BlindSpot } from '../base/file-tree.ts';
import { compareText } from '../base/paths.ts';
import type { View } from '../graph/view.ts';
import { ingredientsOf } from '../workspace/assemble.ts';
import { FactCache } from '../workspace/fact-cache.ts';
import { viewWith } from '../workspace/overlay.ts';
import { isEditable, withReach } from './reach.ts';

export interface EditPlan {
  root: string;
  /** Sorted, with paths from the root. A moved file is deleted and created. */
  edits: PlannedFile[];
  /** Places that may have to change too, and were left alone. */
  needs_review: Review[];
  warnings: string[];
  incomplete?: BlindSpot[];
}

/** One file's contents before and after an edit. Null stands for no file. */
export interface FileEdit {
  file: string;
  before: Uint8Array | null;
  after: Uint8Array | null;
}

export interface PlannedFile extends FileEdit {
  /** The file that this new one was. */
  movedFrom?: string;
}

export interface Review {
  file: string;
  line: number;
  reason: string;
}

interface Replacement {
  start: number;
  end: number;
  text: string;
}

interface DraftFile {
  /** Null for a new file. */
  bytes: Buffer | null;
  original: DecodedText;
  /** In the order in which they were made, each under a key that only an equal one shares. */
  replacements: Map<string, Replacement>;
  /** Where it ends up; null if it is deleted. */
  path: string | null;
}

const ONE_AT_A_TIME = 'a change stays inside one repository, so keep the old name until the others have moved on';

/** Paths are repository paths, and offsets are those of the facts: they count in the text as it was. */
export class Draft {
  readonly view: View;
  readonly #files = new Map<string, DraftFile>();
  readonly #reviews = new Map<string, Review>();
  readonly #warnings = new Set<string>();

  constructor(view: View) {
    this.view = view;
  }

  /** Before any edit. */
  textOf(path: string): string {
    return this.#open(path).original.text;
  }

  /** Insertions at one place keep their order. The same replacement twice counts once; any other overlap is a bug. */
  replace(path: string, start: number, end: number, text: string): void {
    this.#open(path).replacements.set(`${start} ${end} ${text}`, { start, end, text });
  }

  encodingOf(path: string): TextEncoding {
    return this.#open(path).original.encoding;
  }

  /** The new file is in the encoding of `model`, or else in UTF-8. */
  create(path: string, text: string, model?: string): void {
    const original: DecodedText = { encoding: 'utf8', bom: false, ...(model && this.#open(model).original), text: '' };
    this.#files.set(path, { bytes: null, original, replacements: new Map(), path });
    this.replace(path, 0, 0, text);
  }

  delete(path: string): void {
    this.#open(path).path = null;
  }

  /** Edits of the file are still made under its old path. */
  move(from: string, to: string): void {
    this.#open(from).path = to;
  }

  review(file: string, line: number, reason: string): void {
    this.#reviews.set(`${file}\0${line}\0${reason}`, { file, line, reason });
  }

  warn(warning: string): void {
    this.#warnings.add(warning);
  }

  /** The graph as it would be, for checking the plan against what it is meant to do. */
  preview(): Promise<View> {
    return viewWith(this.view, new Map(this.#edits().map(({ file, after }) => [file, after])));
  }

  /** Throws `OUTSIDE_ROOT` if a file outside the root would have to change. */
  plan(): EditPlan {
    const { view } = this;
    const edits = this.#edits().filter(({ file }) => isEditable(view.graph, file));
    const outside = edits.find(({ file }) => !view.includes(file));
    if (outside) {
      const problem = `${view.show(outside.file)} would have to change too, and lies outside ${view.root}`;
      const isLinked = view.graph.tree.memberAt(outside.file) !== view.graph.tree.memberAt(view.prefix);
      throw new ReforgeError(
        'OUTSIDE_ROOT',
        problem,
        isLinked ? ONE_AT_A_TIME : 'pass the whole repository as repo_path',
      );
    }
    const { tree } = view.graph;
    const foreign = edits.find(({ file }) => tree.memberAt(file) !== tree.memberAt(edits[0]!.file));
    if (foreign) {
      const problem = `${view.show(foreign.file)} would have to change too, and lies in another repository`;
      throw new ReforgeError('OUTSIDE_ROOT', problem, ONE_AT_A_TIME);
    }
    const alterations = [...this.#files].map(([file, it]) => ({
      file,
      spans: [...it.replacements.values()],
      isGone: it.path !== file,
    }));
    const reviews = withReach(view, alterations, [...this.#reviews.values()]).sort(
      (a, b) => compareText(a.file, b.file) || a.line - b.line,
    );
    return {
      root: view.root,
      edits: edits.map((it) => ({
        ...it,
        file: view.show(it.file),
        ...(it.movedFrom && { movedFrom: view.show(it.movedFrom) }),
      })),
      needs_review: reviews.map((it) => ({ ...it, file: view.show(it.file) })),
      warnings: [...this.#warnings],
    };
  }

  #edits(): PlannedFile[] {
    const edits = [...this.#files].flatMap(([file, draft]): PlannedFile[] => {
      const { bytes: before, path } = draft;
      if (path === null) return [{ file, before, after: null }];
      const after = render(file, draft);
      if (path === file) return before?.equals(after) ? [] : [{ file, before, after }];
      return [
        { file, before, after: null },
        { file: path, before: null, after, movedFrom: file },
      ];
    });
    return edits.sort((a, b) => compareText(a.file, b.file));
  }

  #open(path: string): DraftFile {
    const known = this.#files.get(path);
    if (known) return known;
    const { tree, records } = ingredientsOf(this.view.graph);
    const bytes = tree.bytesOf(path);
    const original = 'reason' in bytes ? undefined : decodeText(bytes);
    if ('reason' in bytes || !original) {
      const problem = `${this.view.show(path)} cannot be edited: ${'reason' in bytes ? bytes.reason : NOT_TEXT}`;
      throw new ReforgeError('FILE_NOT_ANALYSED', problem, 'edit that file yourself');
    }
    const { key } = records.get(path) ?? {};
    if (key !== undefined && key !== FactCache.keyOf(dialectOf(path)!, bytes))
      throw new ReforgeError('FILE_CHANGED', `${this.view.show(path)} changed while it was read`, 'ask again');
    const file = { bytes: Buffer.from(bytes), original, replacements: new Map(), path };
    this.#files.set(path, file);
    return file;
  }
}

function render(path: string, { bytes: before, original, replacements }: DraftFile): Buffer {
  let text = '';
  let at = 0;
  const sorted = [...replacements.values()].sort((a, b) => a.start - b.start || a.end - b.end);
  for (const it of sorted) {
    if (it.start < at) throw new Error(`two edits of ${path} overlap at offset ${it.start}`);
    text += original.text.slice(at, it.start) + it.text;
    at = it.end;
  }
  const bytes = encodeText({ ...original, text: text + original.text.slice(at) });
  // Nothing says that a file which is not UTF-8 is Latin-1, so no character can be added to those that it has.
  const addsForeignWord = () => {
    const words = new Set(sorted.flatMap((it) => it.text.match(/\w*[^\0-\x7f]+\w*/g) ?? []));
    return [...words].some((it) => !original.text.includes(it));
  };
  if (bytes && !(before && original.encoding === 'latin1' && addsForeignWord())) return bytes;
  throw new ReforgeError('BAD_ENCODING', `${path} is not Unicode, and cannot hold the new text`, 'convert it to UTF-8');
}
