// Collects the edits of a refactoring. Nothing is written.
import {
  type DecodedText,
  decodeText,
  encodeText,
  NOT_TEXT,
  ReforgeError,
  type TextEncoding,
} from '@reforge/host/internal';
import type { Span } from '@reforge/parser/internal';
import type { BlindSpot } from '../base/file-tree.ts';
import { compareText } from '../base/paths.ts';
import type { View } from '../graph/view.ts';
import { type Replacement, replaced } from './text/spans.ts';

/** The edits of a refactoring, as whole files. Nothing has been written. */
export interface EditPlan {
  root: string;
  /** Sorted, with paths from the root. A moved file is deleted and created. */
  edits: PlannedFile[];
  /** Places that may have to change too, and were left alone. */
  needs_review: Review[];
  warnings: string[];
  incomplete?: BlindSpot[];
}

/** `message` says what the plan does, as the subject of a commit. */
export interface NamedPlan extends EditPlan {
  message: string;
  /** Why it is no change to make unasked, though it is right. */
  reservation?: string | undefined;
}

/** One file's contents before and after an edit. Null stands for no file. */
export interface FileEdit {
  file: string;
  before: Uint8Array | null;
  after: Uint8Array | null;
  /** Only the words of a document or of comments change, so no check needs to speak for the file. */
  isProse?: boolean;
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

/** What a draft does to one file. Spans count in the text as it was. */
export interface Alteration {
  file: string;
  spans: readonly (Span & { text?: string })[];
  /** It is deleted or moved. */
  isGone: boolean;
}

interface DraftFile {
  /** Null for a new file. */
  bytes: Buffer | null;
  original: DecodedText;
  /** In the order in which they were made, each under a key that only an equal one shares. */
  replacements: Map<string, Replacement>;
  /** How many of them are of prose. */
  rewordings?: number;
  /** Where it ends up; null if it is deleted. */
  path: string | null;
}

/** Paths are repository paths, and offsets are those of the facts: they count in the text as it was. */
export class Draft {
  readonly view: View;
  readonly #files = new Map<string, DraftFile>();
  /** Files that move as they are, and need not be text. */
  readonly #carried: PlannedFile[] = [];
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

  /** Replaces words of a document or a comment. */
  reword(path: string, start: number, end: number, text: string): void {
    const file = this.#open(path);
    const { size } = file.replacements;
    this.replace(path, start, end, text);
    file.rewordings = (file.rewordings ?? 0) + file.replacements.size - size;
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

  /** For a file that is not edited. */
  carry(from: string, to: string): void {
    const bytes = this.view.graph.tree.bytesOf(from);
    if ('reason' in bytes)
      throw new ReforgeError(
        'FILE_NOT_ANALYSED',
        `${this.view.show(from)} cannot be moved: ${bytes.reason}`,
        'move it yourself first',
      );
    this.#carried.push(
      { file: from, before: bytes, after: null },
      { file: to, before: null, after: bytes, movedFrom: from },
    );
  }

  review(file: string, line: number, reason: string): void {
    this.#reviews.set(`${file}\0${line}\0${reason}`, { file, line, reason });
  }

  warn(warning: string): void {
    this.#warnings.add(warning);
  }

  get reviews(): Review[] {
    return [...this.#reviews.values()];
  }

  get warnings(): string[] {
    return [...this.#warnings];
  }

  get alterations(): Alteration[] {
    return [...this.#files].map(([file, { replacements, path }]) => ({
      file,
      spans: [...replacements.values()],
      isGone: path !== file,
    }));
  }

  edits(): PlannedFile[] {
    const edits = [...this.#files].flatMap(([file, draft]): PlannedFile[] => {
      const { bytes: before, path } = draft;
      if (path === null) return [{ file, before, after: null }];
      const after = render(file, draft);
      const isProse = draft.rewordings === draft.replacements.size;
      if (path === file) return before?.equals(after) ? [] : [{ file, before, after, ...(isProse && { isProse }) }];
      return [
        { file, before, after: null },
        { file: path, before: null, after, movedFrom: file },
      ];
    });
    return [...edits, ...this.#carried].sort((a, b) => compareText(a.file, b.file));
  }

  #open(path: string): DraftFile {
    const known = this.#files.get(path);
    if (known) return known;
    const { tree, texts } = this.view.graph;
    const bytes = tree.bytesOf(path);
    const original = 'reason' in bytes ? undefined : decodeText(bytes);
    if ('reason' in bytes || !original) {
      const problem = `${this.view.show(path)} cannot be edited: ${'reason' in bytes ? bytes.reason : NOT_TEXT}`;
      throw new ReforgeError('FILE_NOT_ANALYSED', problem, 'edit that file yourself');
    }
    if (texts.hasChanged(path, bytes))
      throw new ReforgeError('FILE_CHANGED', `${this.view.show(path)} changed while it was read`, 'ask again');
    const file = { bytes: Buffer.from(bytes), original, replacements: new Map(), path };
    this.#files.set(path, file);
    return file;
  }
}

function render(path: string, { bytes: before, original, replacements }: DraftFile): Buffer {
  const edits = [...replacements.values()];
  const bytes = encodeText({ ...original, text: replaced(original.text, edits) });
  // Nothing says that a file which is not UTF-8 is Latin-1, so no character can be added to those that it has.
  const addsForeignWord = () => {
    const words = new Set(edits.flatMap((it) => it.text.match(/\w*[^\0-\x7f]+\w*/g) ?? []));
    return [...words].some((it) => !original.text.includes(it));
  };
  if (bytes && !(before && original.encoding === 'latin1' && addsForeignWord())) return bytes;
  throw new ReforgeError('BAD_ENCODING', `${path} is not Unicode, and cannot hold the new text`, 'convert it to UTF-8');
}
