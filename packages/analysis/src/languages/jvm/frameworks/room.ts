// Room writes code that calls annotated queries and converters, and the accessors of the rows that it reads and stores.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { isDataAccessor } from '../beans.ts';
import { within } from '../loaders/names.ts';
import { typesUsedBy } from '../reflection.ts';

const LIBRARY = within('androidx.room androidx.room3 android.arch.persistence');

export const room: FrameworkRule = {
  name: 'Room',
  enabledBy: { packages: [LIBRARY] },
  covers: [LIBRARY],
  plainDecorators: words('Entity Dao Database DatabaseView TypeConverters Fts3 Fts4'),
  plainBases: words('RoomDatabase Migration AutoMigrationSpec'),
  findRoots({ files }, graph, roots) {
    const users = files.filter(({ facts }) => facts.imports.some(({ specifier }) => /\.room3?\./.test(specifier)));
    const rows = new Set(
      users.flatMap((it) => typesUsedBy(graph, it)).flatMap((it) => [it, ...graph.hierarchy.ancestors(it)]),
    );
    for (const member of [...rows].flatMap((it) => graph.program.children(it)))
      if (isDataAccessor(graph, member)) roots.callBack(member, 'Room may call it for a column');
  },
};
