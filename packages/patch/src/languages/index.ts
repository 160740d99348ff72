// The toolchain of each language. Messages list them in this order.
import type { Toolchain } from '../toolchain/toolchain.ts';
import { go } from './go/index.ts';
import { jvm } from './jvm/index.ts';
import { python } from './python/index.ts';
import { rust } from './rust/index.ts';
import { typescript } from './typescript/index.ts';

export const TOOLCHAINS: readonly Toolchain[] = [python, typescript, go, rust, jvm];
