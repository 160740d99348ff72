// A plan as a unified diff, in git's form.
import type { PlannedFile } from '@reforge/analysis/internal';
import { decodeText, hideSecrets } from '@reforge/host/internal';
import { structuredPatch } from 'diff';

export function diffOf(edits: readonly PlannedFile[]): string {
  const byFile = new Map(edits.map((edit) => [edit.file, edit]));
  const moved = new Set(edits.map(({ movedFrom }) => movedFrom));
  return edits
    .filter(({ file }) => !moved.has(file))
    .map(({ file, before, after, movedFrom }) => {
      const old = movedFrom === undefined ? before : byFile.get(movedFrom)!.before;
      const [from, to] = [quoted(`a/${movedFrom ?? file}`), quoted(`b/${file}`)];
      const header = [
        `diff --git ${from} ${to}`,
        ...(movedFrom === undefined ? [] : [`rename from ${quoted(movedFrom)}`, `rename to ${quoted(file)}`]),
        ...(old ? [] : ['new file mode 100644']),
        ...(after ? [] : ['deleted file mode 100644']),
      ];
      const hunks = hunksBetween(hideSecrets(movedFrom ?? file, textOf(old)), hideSecrets(file, textOf(after)));
      const names = hunks.length > 0 ? [`--- ${old ? from : '/dev/null'}`, `+++ ${after ? to : '/dev/null'}`] : [];
      return `${[...header, ...names, ...hunks].join('\n')}\n`;
    })
    .join('');
}

function hunksBetween(before: string, after: string): string[] {
  const range = (start: number, count: number) => `${count === 0 ? start - 1 : start},${count}`;
  return structuredPatch('', '', before, after, '', '', { context: 3 }).hunks.flatMap((hunk) => [
    `@@ -${range(hunk.oldStart, hunk.oldLines)} +${range(hunk.newStart, hunk.newLines)} @@`,
    ...hunk.lines,
  ]);
}

function textOf(bytes: Uint8Array | null): string {
  const decoded = bytes ? decodeText(bytes) : undefined;
  return decoded ? `${decoded.bom ? '\ufeff' : ''}${decoded.text}` : '';
}

function quoted(name: string): string {
  return /["\\\t\n\r]/.test(name) ? JSON.stringify(name) : name;
}
