// Takes a dependency out of a POM or a Gradle script, where that declares it once and in full.
import escapeRegExp from 'escape-string-regexp';
import { folderOf, joinPath } from '../../../base/paths.ts';
import { withoutLines } from '../../../edit/text/manifest-entries.ts';
import type { ManifestEditing } from '../../contract/dependencies.ts';

/** These list artefacts too, and put none on the class path. */
const NO_DECLARATIONS = /<(dependencyManagement|build|reporting|exclusions)>[\s\S]*?<\/\1>|<!--[\s\S]*?-->/g;
const POM_ENTRY = /^[ \t]*<dependency>[\s\S]*?<\/dependency>(?=[ \t]*\r?$)/gm;

export const manifestEditing: ManifestEditing = {
  without(text, { name, file }) {
    const [only, another] = file.endsWith('.xml') ? inPom(text, name) : inScript(text, name);
    return only && !another ? withoutLines(text, { start: only.index, end: only.index + only[0].length }) : undefined;
  },
  obstacleTo: () => undefined,
  lockFiles({ tree }, _module, { file }) {
    return { pinning: [joinPath(folderOf(file), 'gradle.lockfile')].filter((it) => tree.has(it)), outdated: [] };
  },
  staysInstalled: false,
  isConfirmedByManager: false,
};

function inPom(text: string, name: string): RegExpExecArray[] {
  const [group, artefact] = name.split(':');
  const declarations = text.replace(NO_DECLARATIONS, (it) => it.replace(/[^\r\n]/g, ' '));
  return [...declarations.matchAll(POM_ENTRY)].filter(
    ([entry]) =>
      entry.split('<dependency>').length === 2 &&
      entry.includes(`<groupId>${group}<`) &&
      entry.includes(`<artifactId>${artefact}<`),
  );
}

function inScript(text: string, name: string): RegExpExecArray[] {
  const notation = String.raw`(["'])${escapeRegExp(name)}(?::[^"'\r\n]*)?\1`;
  return [...text.matchAll(new RegExp(String.raw`^[ \t]*\w+[ (]+${notation}\)?;?[ \t]*(?://.*)?(?=\r?$)`, 'gm'))];
}
