// The files that set up a tool.

/** What such a file imports or names runs inside a tool, with the whole project before it. */
const TOOL_CONFIG =
  /(?:^|\/)(?:[^/]+\.(?:config|conf)(?:\.\w+)?|\.[\w-]+rc|(?:webpack|rollup|vite)\.[\w.-]+|[gG](?:ulp|runt)file|\.\w+\/[^/]+)\.[cm]?[jt]s$/;
/** The plug-ins of these see the text of the code at most. */
const CHECKER_CONFIG =
  /(?:^|\/)\.?(?:eslint|prettier|stylelint|commitlint|lint-staged|postcss|tailwind|oxlint|xo|release|knip)[^/]*$/;

export function setsUpBuild(path: string): boolean {
  return TOOL_CONFIG.test(path) && !isCheckerConfig(path);
}

/** That of any tool, or else of the program itself. */
export function mayBeConfig(path: string): boolean {
  return TOOL_CONFIG.test(path) || /(?:config\.|(?:^|\/)\.\w+\/)[^/]+$/.test(path);
}

export function isCheckerConfig(path: string): boolean {
  return CHECKER_CONFIG.test(path);
}
