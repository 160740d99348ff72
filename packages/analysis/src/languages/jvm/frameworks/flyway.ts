// Flyway scans its locations for migrations and callbacks.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { within } from '../loaders/names.ts';

const LIBRARY = within('org.flywaydb');

export const flyway: FrameworkRule = {
  name: 'Flyway',
  enabledBy: { packages: [LIBRARY, 'flyway'], files: ['flyway.{conf,toml}', 'db/migration/V*'] },
  covers: [LIBRARY, 'flyway', 'flyway*.toml'],
  entries: [
    { supertypes: words('{,Base}{Java,Jdbc,SpringJdbc}Migration BaseCallback {,Base}FlywayCallback') },
    { files: ['**/db/**'], supertypes: ['Callback'] },
  ],
};
