// What Reforge's other packages use. Arguments are not checked, and any of it may change in any release.
export { writeChangelog } from './changelog.ts';
export { type ConfigOptions, loadConfig } from './config.ts';
export {
  type Config,
  DEFAULT_CONFIG,
  type DeclaredFramework,
  type LinkedRepo,
  type LoadedConfig,
} from './config-schema.ts';
export {
  createDecision,
  type Decision,
  type DecisionList,
  type DecisionParts,
  getDecision,
  listDecisions,
  supersedeDecision,
  updateDecision,
} from './decisions/decisions.ts';
export { excludeReforgeFiles, isReforgeFile, isReforgeOutput } from './own-files.ts';
export {
  type FixRecord,
  type HealthRecord,
  readMemory,
  recordFix,
  recordHealth,
  replacePendingFixes,
  writeMemory,
} from './records.ts';
export type { WithNotices } from './store.ts';
export { parseToml } from './toml.ts';
