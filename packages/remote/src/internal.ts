// What Reforge's other packages use. Arguments are not checked, and any of it may change in any release.
export { type RemoteLog, readRemoteLog } from './commits.ts';
export { listRemoteFiles, type RemoteFiles } from './files.ts';
export { type RemoteOptions, RemoteRepository } from './repository.ts';
export { type FoundFiles, searchRemoteFiles } from './search.ts';
export { type Snapshot, takeSnapshot } from './snapshot/snapshots.ts';
