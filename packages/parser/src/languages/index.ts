// The frontend of each dialect.
import type { Dialect } from '../dialects.ts';
import type { Frontend } from './frontend.ts';
import { go } from './go/index.ts';
import { java } from './java/index.ts';
import { kotlin } from './kotlin/index.ts';
import { python } from './python/index.ts';
import { rust } from './rust/index.ts';
import { component, javascript, tsx, typescript } from './typescript/index.ts';

export const FRONTENDS: Record<Dialect, Frontend> = {
  go,
  java,
  kotlin,
  typescript,
  tsx,
  javascript,
  vue: component('vue'),
  svelte: component('svelte'),
  astro: component('astro'),
  python,
  rust,
};
