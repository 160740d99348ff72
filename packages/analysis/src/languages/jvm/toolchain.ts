// The programs and the files of Maven and Gradle.
import type { Patterns } from '../../base/patterns.ts';
import type { Toolchain } from '../../graph/toolchain.ts';

export const patterns: Partial<Patterns> = {
  packagePath: /(?<=(?:^|\/)(?:java|kotlin)\/).*\.(?:java|kt)$/,
  fixture: /(?:^|\/)src\/it\/(?!(?:java|kotlin)\/)/,
  platform: /(?<=(?:^|\/)src\/)[a-z]\w*(?=(?:Main|Test)\/(?:kotlin|java)\/)/,
  manifest: /^(?:pom\.xml|build\.gradle(?:\.kts)?)$/,
  toolConfig: /\.gradle\.kts$/,
  buildScript: /\.gradle\.kts$/,
  toolWrapper: /(?:gradle|mvn)w(?:\.\w+)?$/,
  plainImage:
    /^(?:openjdk|jdk|jre|java|temurin|(?:amazon)?corretto|zulu|liberica|semeru|sapmachine|graalvm|maven|gradle)$/,
  commonKeyword: /^(?:default|internal|final|abstract|override|val|fun)$/,
};

export const toolchain: Toolchain = {
  wrappers: {},
  folderOptions: {},
  readers: [],
  builtPrograms: () => [],
  usualName: (program) => program.replace(/^(gradle|mvn)w$/, '$1'),
};
