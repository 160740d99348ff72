// Globs over the names of the JVM's libraries and plugins.
import { words } from '../../../graph/framework-rule.ts';

/**
 * Matches each dotted name and all below it: `org.slf4j` stands for the package `org.slf4j.spi`, the artefact
 * `org.slf4j:slf4j-api` and a plugin's id alike. One glob for them all is far quicker to compile than hundreds.
 */
export function within(names: string): string {
  return `@(${words(names).join('|')}){,.*,:*}`;
}
