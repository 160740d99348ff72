// The tests to run for a change, whether it is planned or made: those that use the code, and those that send it requests.
import { append, derived } from '../../base/collections.ts';
import type { Graph } from '../../graph/graph.ts';
import { NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import { symbolAround } from '../../graph/tracing/places.ts';
import { maySendRequests, servesHttp } from '../services/http/link-http.ts';
import { linkageOf } from '../services/linkage.ts';
import { type ReachingTest, type TestSubjects, testsReaching } from './tests-reaching.ts';

export async function testsFor(graph: Graph, subjects: TestSubjects): Promise<ReachingTest[]> {
  const { files = [], symbols = [] } = subjects;
  if (files.length + symbols.length === 0) return [];
  return testsReaching(graph, subjects, await requestersOf(graph));
}

/** For each handler, the code of tests that sends it a request. Where no test sends any, no route is read. */
const requestersOf = derived(async (graph: Graph) => {
  const requesters = new Map<SymbolId, number[]>();
  const sends = (file: SourceFile) => file.role === 'test' && maySendRequests(graph, file);
  if (!graph.files.some(sends) || !servesHttp(graph)) return requesters;
  for (const { client, server } of (await linkageOf(graph)('http')).links) {
    if (client.source?.file.role !== 'test' || !server.source) continue;
    const [sender, handler] = [symbolAround(client.source), symbolAround(server.source)];
    const user = sender === NO_SYMBOL ? ~client.source.file.id : sender;
    append(requesters, handler === NO_SYMBOL ? ~server.source.file.id : handler, user);
  }
  return requesters;
});
