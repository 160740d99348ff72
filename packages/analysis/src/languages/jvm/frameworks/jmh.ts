// JMH calls annotated benchmarks and fixtures, and reads the methods of auxiliary counters.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { within } from '../loaders/names.ts';

const LIBRARY = within('org.openjdk.jmh');

export const jmh: FrameworkRule = {
  name: 'JMH',
  enabledBy: { packages: [LIBRARY] },
  covers: [LIBRARY],
  callbacks: [{ kinds: ['method'], holder: { decorators: ['AuxCounters'] } }],
  plainDecorators: words('State BenchmarkMode OutputTimeUnit Warmup Measurement Fork Threads'),
};
