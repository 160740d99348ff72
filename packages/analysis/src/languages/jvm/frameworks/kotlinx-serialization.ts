// kotlinx.serialization, which uses only properties and the serialisers that are named to it.
import type { FrameworkRule } from '../../../graph/framework-rule.ts';
import { within } from '../loaders/names.ts';

const LIBRARY = within('kotlinx.serialization kotlinx-serialization');

export const kotlinxSerialization: FrameworkRule = {
  name: 'kotlinx.serialization',
  enabledBy: { packages: [LIBRARY, 'org.jetbrains.kotlinx:kotlinx-serialization*'] },
  covers: [LIBRARY],
  inertDecorators: ['SerialName'],
  plainDecorators: ['Serializable'],
  plainBases: ['KSerializer'],
};
