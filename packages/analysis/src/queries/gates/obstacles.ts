// The rules on whether a file should be edited by hand at all. Only these say STOP.
import { FileFlag } from '@reforge/parser/internal';
import { isReforgeFile } from '@reforge/state/internal';
import { distance } from 'fastest-levenshtein';
import { roleFinder, settingMatcher, vendoredMatcher } from '../../base/file-roles.ts';
import { baseName, folderOf, foldersAbove, isWithin, joinPath } from '../../base/paths.ts';
import { listed } from '../../base/words.ts';
import type { View } from '../../graph/view.ts';
import { SUPPORTS } from '../../languages/index.ts';
import { advise, type Concern, caution, stop } from './concern.ts';
import { conflictsIn, generatedHeader, lockCommand } from './marks.ts';
import type { Subject } from './subject.ts';

export function obstaclesTo(view: View, subject: Subject): Concern[] {
  if (subject.content === undefined) return [absence(view, subject.path)];
  return [conflict(view, subject), foreignOrigin(view, subject)].filter((it) => it !== undefined);
}

const REGENERATE = 'change its generator or its input, then generate it again';
const MAX_TYPO = 2;

/** A mistyped path must not pass for a new file unremarked. */
function absence(view: View, path: string): Concern {
  const { tree } = view.graph;
  const name = baseName(path);
  const siblings = tree.filesIn(folderOf(path)).filter((it) => distance(baseName(it), name) <= MAX_TYPO);
  const near = [...siblings, ...tree.named(name)].map((it) => view.show(it));
  return advise(`it does not exist yet${near.length > 0 ? `; check that you did not mean ${listed(near)}` : ''}`);
}

function conflict(view: View, { path, content, source }: Subject): Concern | undefined {
  const conflicts = typeof content === 'string' ? conflictsIn(path, content) : [];
  if (conflicts.length === 0) return undefined;
  const place = `conflict markers at line ${listed(conflicts.map(({ line }) => line))}`;
  // In a test that parses, they stand in a string.
  const isSample = roleOf(view, path) === 'fixture' || (source?.role === 'test' && source.facts.gaps.length === 0);
  if (isSample || conflicts.every(({ isQuoted }) => isQuoted))
    return caution(`it has ${place}, which may be a sample`, 'check that no merge is unfinished');
  const command = lockCommand(path);
  return stop(
    `it has ${place}`,
    command ? `take either side, then run \`${command}\`` : 'resolve the conflict first, and remove its markers',
  );
}

function foreignOrigin(view: View, { path, content, source }: Subject): Concern | undefined {
  const { tree, settings } = view.graph;
  if (settingMatcher(settings.scan.include, settings.base)(path)) return undefined;
  const command = lockCommand(path);
  if (command) return stop('it is a lock file', `change the manifest, then run \`${command}\``);
  if (SUPPORTS.some(({ builds: { installFolder } }) => installFolder && `/${path}`.includes(`/${installFolder}/`)))
    return stop('it belongs to an installed package', 'change the version, or patch it with the package manager');
  if (/(?:^|\/)\.git(?:\/|$)/.test(path)) return caution("it is git's own file", 'prefer a git command');
  if (typeof content !== 'string') return caution(content!.reason, 'do not edit it as text');
  const header = generatedHeader(path, content);
  if (header && !header.isScaffold && roleOf(view, path) !== 'migration')
    return stop(`it is generated: line ${header.line} says "${header.text}"`, REGENERATE);
  if (/\.min\.(?:[cm]?js|css)$/.test(path)) return stop('it is minified', 'change its source, then build it again');
  if (vendoredMatcher(settings, view.graph.patterns)(path))
    return caution('it is a vendored copy, and was not analysed', 'change it upstream, or record the patch');
  const skipped = view.graph.unread.find(({ file }) => file !== path && isWithin(file, path));
  if (skipped)
    return caution(
      `${view.show(skipped.file)} was not analysed: ${skipped.reason}`,
      'ask with that folder as the root',
    );
  if (!tree.has(path) && !isReforgeFile(path))
    return caution(
      'git ignores it, so it was not analysed and cannot be restored',
      'if it is built, change its source',
    );
  const isFlagged = !header && source !== undefined && (source.facts.flags & FileFlag.Generated) !== 0;
  if (isFlagged || (source && roleOf(view, path) === 'generated') || isMarkedGenerated(view, path))
    return caution('it looks generated', `if it is, ${REGENERATE}`);
  return undefined;
}

/** By its path alone. */
export function roleOf({ graph, prefix }: View, path: string) {
  return roleFinder(graph.settings, graph.patterns, prefix)(path, false, false);
}

/** As in git, the last line that matches decides, and a nearer `.gitattributes` before one further up. */
function isMarkedGenerated({ graph: { tree } }: View, path: string): boolean {
  for (const folder of foldersAbove(path)) {
    const lines = tree.read(joinPath(folder, '.gitattributes'))?.split('\n') ?? [];
    for (const line of lines.reverse()) {
      const [, pattern, unset, value] = /^\s*([^#\s]\S*)\s(?:.*\s)?([-!]?)linguist-generated(=\w+)?/.exec(line) ?? [];
      if (pattern && settingMatcher([pattern], folder)(path)) return !unset && value !== '=false';
    }
  }
  return false;
}
