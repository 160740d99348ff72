import { tempRepo } from '@reforge/testkit';
import { findServiceLinks } from '../../src/queries/services/find-service-links.ts';

/** Each link as `route > handler`, with `?` if it is not exact, and each unmatched call as `route: reason`. */
export async function linksIn(files) {
  const { links, unmatched } = await findServiceLinks(tempRepo(files));
  return [
    ...links.map(
      ({ route, server, certainty }) => `${route} > ${server.symbol ?? server.file}${certainty === 'exact' ? '' : '?'}`,
    ),
    ...unmatched.flatMap(({ client, route, reason }) => (client ? `${route}: ${reason}` : [])),
  ];
}

/** Every route of a repository that calls none. */
export async function routesIn(files) {
  const { unmatched } = await findServiceLinks(tempRepo(files));
  return unmatched.map(({ route, server }) => `${route} > ${server?.symbol ?? server?.file}`).sort();
}
