// JPA and Hibernate. Entities and their callbacks are annotated or named in a mapping file.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { readsBeans } from '../beans.ts';
import { within } from '../loaders/names.ts';

const LIBRARY = within(
  '{javax,jakarta}.persistence org.hibernate org.eclipse.persistence io.hypersistence com.vladmihalcea',
);

export const jpa: FrameworkRule = {
  name: 'JPA',
  enabledBy: { packages: [LIBRARY] },
  covers: [LIBRARY],
  plainDecorators: words(`
    Entity Table SecondaryTable Embeddable MappedSuperclass Inheritance Discriminator* IdClass EntityListeners Named*Quer{y,ies}
    NamedEntityGraph* Access Cache Dynamic{Insert,Update} Where SQL* Immutable Audited Converter SequenceGenerator`),
  findRoots: readsBeans('JPA'),
};
