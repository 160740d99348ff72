// The rules for Java and Kotlin.
import type { FrameworkRule } from '../../../graph/framework-rule.ts';
import { android } from './android.ts';
import { beanLibraries } from './bean-libraries.ts';
import { bukkit } from './bukkit.ts';
import { cdi } from './cdi.ts';
import { compose } from './compose.ts';
import { cucumber } from './cucumber.ts';
import { dagger } from './dagger.ts';
import { fabric } from './fabric.ts';
import { flyway } from './flyway.ts';
import { intellij } from './intellij.ts';
import { jackson } from './jackson.ts';
import { javafx } from './javafx.ts';
import { jdk, serviceLoader } from './jdk.ts';
import { jmh } from './jmh.ts';
import { jpa } from './jpa.ts';
import { kotlinxSerialization } from './kotlinx-serialization.ts';
import { ktor } from './ktor.ts';
import { lombok } from './lombok.ts';
import { mapstruct } from './mapstruct.ts';
import { micronaut } from './micronaut.ts';
import { mybatis } from './mybatis.ts';
import { quarkus } from './quarkus.ts';
import { room } from './room.ts';
import { servlets } from './servlets.ts';
import { spring } from './spring.ts';
import { stubs } from './stubs.ts';
import { swing } from './swing.ts';
import { testRunners } from './test-runners.ts';
import { webServices } from './web-services.ts';

export const BUILTINS: readonly FrameworkRule[] = [jdk, serviceLoader, swing];

export const FRAMEWORKS: readonly FrameworkRule[] = [
  android,
  beanLibraries,
  bukkit,
  cdi,
  compose,
  cucumber,
  dagger,
  fabric,
  flyway,
  intellij,
  jackson,
  javafx,
  jmh,
  jpa,
  kotlinxSerialization,
  ktor,
  lombok,
  mapstruct,
  micronaut,
  mybatis,
  quarkus,
  room,
  servlets,
  spring,
  stubs,
  testRunners,
  webServices,
];
