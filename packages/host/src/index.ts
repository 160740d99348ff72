// The public API. Each function checks its arguments.
import { checked, checkedAsync, is } from './arguments.ts';
import * as host from './internal.ts';

export {
  type AtomicWriteOptions,
  type CallControl,
  cacheFolder,
  type DecodedText,
  type Lock,
  type LockOptions,
  messageOf,
  newOwnerTag,
  type ProcessOptions,
  type ProcessResult,
  ReforgeError,
  type RootedPath,
  stateFolder,
  systemErrorCode,
  type WorkTree,
} from './internal.ts';

const lockOptions = is.options({ signal: is.signal, waitMs: is.number });

/** The real path of a folder that is fit to be a root. */
export const resolveRoot = checked(host.resolveRoot, { folder: is.path });
/** Locates a file, and refuses one that lies outside `root` once links are followed. */
export const resolveInside = checked(host.resolveInside, { root: is.path, file: is.text });
/** Whether an absolute path is a folder or lies in it. */
export const isInside = checked(host.isInside, { folder: is.path, target: is.path });
/** A path with `/` between its parts. */
export const toSlashes = checked(host.toSlashes, { file: is.path });
/** The git work tree around a folder, found without running git. */
export const findWorkTree = checked(host.findWorkTree, { folder: is.path });
/** UTF-8, UTF-16 with a byte order mark, or else Latin-1. Undefined for a binary file. */
export const decodeText = checked(host.decodeText, { content: is.bytes });
/** The inverse of `decodeText`. Undefined if the encoding cannot hold the text. */
export const encodeText = checked(host.encodeText, {
  decoded: is.object({ text: is.text, encoding: is.oneOf(['utf8', 'utf16le', 'utf16be', 'latin1']) }),
});
/** SHA-256, in hex. */
export const hashContent = checked(host.hashContent, { content: is.content });
/** The first line end of a text; a line feed if it has none. */
export const lineEndOf = checked(host.lineEndOf, { text: is.text });
/** Replaces a file whole, or not at all. */
export const writeFileAtomic = checked(host.writeFileAtomic, {
  file: is.path,
  content: is.content,
  options: is.options({ mode: is.count, durable: is.flag }),
});
/** A new path in a folder, named for this process. */
export const temporaryPath = checked(host.temporaryPath, { folder: is.path });
/** Whether `temporaryPath` could have made the name. */
export const isTemporaryName = checked(host.isTemporaryName, { name: is.text });
/** Deletes the temporary files that dead processes left in a folder. */
export const clearTemporaries = checked(host.clearTemporaries, { folder: is.path });
/** Waits for a lock, which a dead process does not keep. */
export const acquireLock = checkedAsync(host.acquireLock, { lock: is.path, options: lockOptions });
/** Waits for the lock that every writer to a repository takes. */
export const acquireWriterLock = checkedAsync(host.acquireWriterLock, { root: is.path, options: lockOptions });
/** The folder that the writer lock for `root` covers. */
export const writerScope = checked(host.writerScope, { root: is.path });
/** Whether the process that a `newOwnerTag` names has ended. */
export const ownerIsDead = checked(host.ownerIsDead, { tag: is.text, touchedMs: is.number });
/** Runs a program with no shell, and ends its whole process tree on a timeout or a cancellation. */
export const runProcess = checkedAsync(host.runProcess, {
  command: is.path,
  args: is.list(is.path),
  options: is.object(
    { cwd: is.path },
    { env: is.object(), outputFile: is.path, signal: is.signal, timeoutMs: is.number },
  ),
});
/** Such as "1 file" or "2 files". */
export const counted = checked(host.counted, { amount: is.number, noun: is.text });
/** Such as "1,234". */
export const withCommas = checked(host.withCommas, { amount: is.number });
/** A line as Markdown code, whatever it holds. */
export const codeSpan = checked(host.codeSpan, { line: is.text });
/** Spells out each character that a terminal or a CI runner would obey. */
export const harmless = checked(host.harmless, { text: is.text });
/** The action's result, or undefined if it throws. */
export const attempt: <T>(action: () => T) => T | undefined = checked(host.attempt, { action: is.callback });
