// Micronaut writes its wiring at compile time, from annotations and the properties of introspected classes.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { readsBeans } from '../beans.ts';
import { within } from '../loaders/names.ts';

const LIBRARY = within('io.micronaut');

export const micronaut: FrameworkRule = {
  name: 'Micronaut',
  enabledBy: { packages: [LIBRARY] },
  covers: [LIBRARY, 'micronaut-cli.yml', 'mn'],
  callbacks: [{ kinds: ['method'], holder: { decorators: ['Executable'] } }],
  plainDecorators: words(`
    Singleton Prototype Controller Factory Requires Replaces Secured ExecuteOn Validated Serdeable MappedEntity
    ConfigurationProperties EachProperty MicronautTest Body QueryValue PathVariable Header`),
  findRoots: readsBeans('Micronaut'),
};
