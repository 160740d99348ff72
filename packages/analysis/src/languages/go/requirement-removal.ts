// Takes a requirement out of go.mod. `go mod tidy` has the last word on it, and on go.sum.
import escapeRegExp from 'escape-string-regexp';
import { joinPath } from '../../base/paths.ts';
import { withoutLines } from '../../edit/text/manifest-entries.ts';
import type { ManifestEditing } from '../contract/dependencies.ts';

export const manifestEditing: ManifestEditing = {
  without(text, { name, version }) {
    const line = String.raw`^[ \t]*(?:require[ \t]+)?"?${escapeRegExp(name)}"?[ \t]+${escapeRegExp(version)}[ \t]*(?://.*)?\r?$`;
    const found = new RegExp(line, 'm').exec(text);
    if (!found) return undefined;
    const rest = withoutLines(text, { start: found.index, end: found.index + found[0].length });
    return rest.replace(/(?:\r?\n)?^require \(\r?\n\)(?:\r?\n|$)/m, '');
  },
  obstacleTo: ({ tree }, { root }) =>
    typeof tree.peek(joinPath(root, 'vendor/modules.txt')) === 'string'
      ? 'the module is vendored; run `go mod tidy` and `go mod vendor`'
      : undefined,
  lockFiles: (_graph, _module, { file }) => ({ pinning: [file], outdated: [] }),
  staysInstalled: false,
  isConfirmedByManager: true,
};
