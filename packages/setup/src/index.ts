// The public API. Each function checks its arguments.
import { checked, checkedAsync, is } from '@reforge/host/arguments';
import * as setup from './internal.ts';

export {
  type DiagnoseOptions,
  type Diagnosis,
  type InstallOptions,
  type InstallResult,
  TARGETS,
  type UninstallOptions,
} from './internal.ts';

const UNINSTALL = { targets: is.texts, dryRun: is.flag, force: is.flag };

/** Registers the server, the skill and the hook with editors. */
export const install = checkedAsync(setup.install, {
  folder: is.path,
  options: is.object({ targets: is.texts, program: is.path }, { ...UNINSTALL, hooks: is.flag }),
});
/** Takes out what `install` added. */
export const uninstall = checked(setup.uninstall, { folder: is.path, options: is.options(UNINSTALL) });
/** The checks of `reforge doctor`, each with a remedy. */
export const diagnose = checkedAsync(setup.diagnose, {
  folder: is.path,
  options: is.object({ program: is.path }, { trust: is.flag }),
});
/** A few lines on what an edit broke; empty if nothing. */
export const reviewEdit = checkedAsync(setup.reviewEdit, { project: is.path, files: is.list(is.path) });
/** The same, in an editor's hook protocol. */
export const answerHook = checkedAsync(setup.answerHook, { target: is.oneOf(['claude', 'opencode']), input: is.text });
