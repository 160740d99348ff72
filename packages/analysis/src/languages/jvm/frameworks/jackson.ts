// Jackson reads and fills properties, and builds values through builders and static factories.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { readsBeans } from '../beans.ts';
import { within } from '../loaders/names.ts';

const LIBRARY = within('{com.fasterxml,tools,org.codehaus}.jackson');

export const jackson: FrameworkRule = {
  name: 'Jackson',
  enabledBy: { packages: [LIBRARY] },
  covers: [LIBRARY],
  callbacks: [
    { kinds: ['method'], holder: { decorators: ['JsonPOJOBuilder'] } },
    // `@JsonDeserialize(builder = …)` needs no annotation on the builder.
    { names: words('with* build'), holder: { names: ['*Builder'], holder: { decorators: ['JsonDeserialize'] } } },
  ],
  plainDecorators: words(
    'Json{Property,PropertyOrder,IgnoreProperties,Include,Naming,TypeInfo,TypeName,SubTypes,Serialize,RootName}',
  ),
  findRoots: readsBeans('Jackson', words('valueOf fromString')),
};
