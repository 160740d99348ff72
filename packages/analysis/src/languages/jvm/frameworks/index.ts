// The rules for Java and Kotlin.
import type { FrameworkRule } from '../../framework-rule.ts';
import { android } from './android.ts';
import { beanLibraries } from './bean-libraries.ts';
import { compose } from './compose.ts';
import { jackson } from './jackson.ts';
import { jdk, serviceLoader } from './jdk.ts';
import { kotlinxSerialization } from './kotlinx-serialization.ts';
import { lombok } from './lombok.ts';
import { spring } from './spring.ts';
import { testRunners } from './test-runners.ts';
import { webServices } from './web-services.ts';

export const BUILTINS: readonly FrameworkRule[] = [jdk, serviceLoader];

export const FRAMEWORKS: readonly FrameworkRule[] = [
  android,
  beanLibraries,
  compose,
  jackson,
  kotlinxSerialization,
  lombok,
  spring,
  testRunners,
  webServices,
];
