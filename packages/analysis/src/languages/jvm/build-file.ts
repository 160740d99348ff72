// What Gradle's and Maven's build files have in common, once read.
import type { Dependency } from '../../base/project.ts';

export interface BuildFile {
  tool: 'gradle' | 'maven';
  path: string;
  name: string;
  /** The folder from which the whole build is run. */
  top: string;
  /** The name by which other modules of the build depend on this one. */
  key: string;
  /** The keys of the modules that it may depend on. */
  uses: string[];
  dependencies: Dependency[];
  /** The plugins, extensions, annotation processors and parent from outside the repository that take part in its build. */
  plugins: string[];
  /** Dependencies that only running the build could name, as written. */
  unread: string[];
  /** The plugin or setting that makes it a program; empty if there is none. */
  runsBy: string;
  /** The plugin or setting that publishes it; empty if there is none. */
  publishesBy: string;
}
