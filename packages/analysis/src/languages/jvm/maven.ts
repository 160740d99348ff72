// Reads Maven's pom.xml files.

import type { FileTree } from '../../base/file-tree.ts';
import { asText, valueAt } from '../../base/loose-data.ts';
import { folderOf, foldersAbove } from '../../base/paths.ts';
import type { BuildFile } from './build-file.ts';
import { Poms } from './poms.ts';

const RUNS =
  /spring-boot-maven-plugin|quarkus-maven-plugin|micronaut-maven-plugin|(?<=<)(?:\w+\.)?mainClass(?=>)|(?<=<)Main-Class|<packaging>(?:war|ear|hpi)<\/packaging>/;
const PUBLISHES =
  /distributionManagement|nexus-staging-maven-plugin|central-publishing-maven-plugin|maven-(?:gpg|release)-plugin|oss-parent/;

export async function readMavenBuilds(tree: FileTree): Promise<BuildFile[]> {
  const paths = tree.named('pom.xml').filter((path) => !/(?:^|\/)src\/\w+\/resources\//.test(path));
  if (paths.length === 0) return [];
  const { XMLParser } = await import('fast-xml-parser');
  const parser = new XMLParser({ parseTagValue: false, processEntities: false });
  const poms = new Map(
    paths.map((path) => [
      folderOf(path),
      valueAt(
        tree.parse(path, (text) => parser.parse(text, true)),
        'project',
      ),
    ]),
  );
  const family = new Poms(poms);
  const isAggregator = (folder: string) => valueAt(poms.get(folder), 'modules') !== undefined;
  return paths.map((path) => {
    const pom = poms.get(folderOf(path));
    const name = asText(valueAt(pom, 'artifactId'));
    const dependencies = family.dependenciesOf(folderOf(path), path);
    // What a parent only manages or offers in a profile says nothing of this module.
    const text = (tree.read(path) ?? '').replace(/<!--[\s\S]*?-->/g, '');
    const own = text.replace(/<(pluginManagement|profiles)>[\s\S]*?<\/\1>/g, '');
    return {
      tool: 'maven',
      path,
      name,
      top: foldersAbove(path).findLast((folder) => isAggregator(folder)) ?? folderOf(path),
      key: name,
      uses: dependencies.map((it) => it.name.slice(it.name.indexOf(':') + 1)),
      dependencies,
      plugins: family.pluginsOf(folderOf(path)),
      unread: [],
      runsBy: RUNS.exec(own)?.[0] ?? '',
      publishesBy: PUBLISHES.exec(text)?.[0] ?? '',
    };
  });
}
