// Room writes code that calls annotated queries and converters, and the accessors of entities.
import { type FrameworkRule, words } from '../../framework-rule.ts';
import { readsBeans } from '../beans.ts';
import { within } from '../loaders/names.ts';

const LIBRARY = within('androidx.room androidx.room3 android.arch.persistence');

export const room: FrameworkRule = {
  name: 'Room',
  enabledBy: { packages: [LIBRARY] },
  covers: [LIBRARY],
  plainDecorators: words('Entity Dao Database DatabaseView TypeConverters Fts3 Fts4'),
  plainBases: words('RoomDatabase Migration AutoMigrationSpec'),
  findRoots: readsBeans('Room'),
};
