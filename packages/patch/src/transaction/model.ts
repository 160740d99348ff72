// The data of a transaction: what a caller asks for, and what the journal records.

/** Replaces, creates or deletes one whole file. */
export interface FileChange {
  /** Absolute, or from the root. */
  file: string;
  /** `hashContent` of the bytes that the change was planned from. Null: the file must not exist. */
  expectedHash: string | null;
  /** Null deletes the file. A string is written as UTF-8. */
  content: Uint8Array | string | null;
  /** Permission bits. By default a file keeps its own. */
  mode?: number;
}

/** The bytes that the last commit holds for an absolute path, if it holds any. */
export type ReadCommitted = (file: string) => Promise<Uint8Array | undefined>;

/** What git knows, since this package does not call it. */
export interface GitReaders {
  /** Without it nothing counts as committed, so every original gets a backup. */
  readCommitted?: ReadCommitted;
  /** The same for the index. */
  readStaged?: ReadCommitted;
  /** The files under a root that git does not ignore, from that root. */
  listFiles?: (root: string) => Promise<string[]>;
}

/** Enough to undo a change at any later time. Paths are from `root`, with every link already followed. */
export interface JournalRecord {
  root: string;
  startedAt: string;
  /** In the order of writing: deletions first. */
  entries: Entry[];
  /** Each folder above an entry with its mode, or null if it did not exist. */
  folders: [string, number | null][];
}

export interface Entry {
  file: string;
  before: { hash: string; mode: number } | null;
  after: { hash: string; mode?: number } | null;
  /** The hash of the file in the last commit when the change began. */
  committed: string | null;
  /** Where a copy of the original goes, when the last commit does not hold it. Absolute if outside the tree. */
  backup: string | null;
  /** Hashes of some lines that only the original has. Older journals have none. */
  removedLines?: string[];
}

/** A record with its bytes. */
export interface Transaction {
  record: JournalRecord;
  originals: Map<Entry, Buffer>;
  contents: Map<Entry, Uint8Array | string>;
}
