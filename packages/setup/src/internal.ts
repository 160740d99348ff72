// What Reforge's other packages use. Arguments are not checked, and any of it may change in any release.
export { changedLines } from './changed-lines.ts';
export { type DiagnoseOptions, type Diagnosis, diagnose } from './doctor/diagnose.ts';
export { TARGETS } from './editors.ts';
export { answerHook, reviewEdit } from './hook.ts';
export { type InstallOptions, type InstallResult, install, type UninstallOptions, uninstall } from './install.ts';
export type { Change } from './steps.ts';
