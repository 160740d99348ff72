// What the overviews of a repository know of Kotlin and Java.
import { noteEntries, type Overview, SLASH_COMMENTS } from '../contract/overview.ts';
import { readGradleBuilds } from './gradle.ts';
import { readMavenBuilds } from './maven.ts';

export const overview: Overview = {
  ecosystem: 'maven',
  async listDependencies(tree) {
    return [...readGradleBuilds(tree), ...(await readMavenBuilds(tree))].flatMap(({ path, dependencies, unread }) => {
      const variables = dependencies.flatMap(({ name, version }) => `${name} ${version}`.match(/\$\S+/g) ?? []);
      noteEntries(tree, path, 'left out, as only the build can name them', unread);
      noteEntries(tree, path, 'left as written, as no file here gives their values', variables);
      return dependencies;
    });
  },
  lockFiles: { 'gradle.lockfile': 'gradle dependencies --write-locks' },
  docs: { packageFiles: (folder) => [`${folder}/package-info.java`] },
  programKinds: {
    'web service': `org.springframework.web org.springframework.stereotype io.ktor.server io.micronaut.http io.quarkus
      io.javalin jakarta.ws.rs javax.ws.rs jakarta.servlet javax.servlet io.vertx.ext.web`,
    'mobile app': 'android androidx',
    'desktop app': 'javafx javax.swing',
    cli: 'picocli com.github.ajalt.clikt org.apache.commons.cli',
    'data pipeline': 'org.apache.spark org.apache.flink org.apache.beam',
  },
  weakSigns: [],
  libraries: 'module',
  fileNames: { application: /^MainActivity\.\w+$/, chore: /^module-info\.java$|\.kts$/ },
  indexNames: [],
  comments: SLASH_COMMENTS,
  decorator: /^\s*@(?!interface\b)[\p{ID_Continue}$.:]+/u,
};
