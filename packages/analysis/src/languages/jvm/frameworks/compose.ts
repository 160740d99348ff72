// Jetpack Compose and Compose Multiplatform. A preview's annotation keeps it alive without a rule.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { within } from '../loaders/names.ts';

const LIBRARY = within('androidx.compose org.jetbrains.compose');

export const compose: FrameworkRule = {
  name: 'Compose',
  enabledBy: { packages: [LIBRARY] },
  covers: [LIBRARY],
  inertDecorators: words('Composable Stable Immutable ReadOnlyComposable NonRestartableComposable'),
};
