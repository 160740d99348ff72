// What Reforge's other packages use. Arguments are not checked, and any of it may change in any release.
export { answerCalls } from './answer-calls.ts';
export {
  type AtomicWriteOptions,
  clearTemporaries,
  flushFolders,
  isTemporaryName,
  stageFile,
  temporaryPath,
  writeFileAtomic,
  writePrivateFile,
} from './atomic-write.ts';
export { tuneEngine } from './engine.ts';
export { attempt, messageOf, ReforgeError, systemErrorCode, unlessMissing } from './errors.ts';
export { backupsFolder, cacheFolder, stateFolder } from './folders.ts';
export { insideGit, isGitData } from './git-data.ts';
export { harmless } from './harmless.ts';
export { acquireLock, acquireWriterLock, type Lock, type LockOptions, writerScope } from './lock.ts';
export { newOwnerTag, ownerIsDead } from './owner.ts';
export { codeSpan, counted, firstFew, withCommas } from './phrases.ts';
export { type ProcessOptions, type ProcessResult, runProcess } from './process.ts';
export { programName } from './program-name.ts';
export type { CallControl, Progress } from './progress.ts';
export { isInSnapshot, isOwnFolder, isRemoteName, resolveOwnRoot, snapshotsFolder } from './remote-roots.ts';
export { foldersAbove, isInside, type RootedPath, resolveInside, resolveRoot, toSlashes } from './root.ts';
export { HIDDEN, hideCredentials } from './secrets/credentials.ts';
export { holdsSecrets } from './secrets/files.ts';
export { hideSecrets, hideValues } from './secrets/hide.ts';
export { leadsToSecrets, maskReply, maskSecrets, secretMasker, textToShow } from './secrets/secrets.ts';
export {
  type DecodedText,
  decodeText,
  encodeText,
  hashContent,
  lineEndOf,
  NOT_TEXT,
  searchableText,
  type TextEncoding,
} from './text.ts';
export { compileRegex, runWithTimeLimit, type TimeLimit } from './time-limit.ts';
export { toTheEnd } from './unfinished.ts';
export { WorkThread } from './work-thread.ts';
export { findWorkTree, type WorkTree } from './work-tree.ts';
