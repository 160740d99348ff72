// JUnit, TestNG, Kotest, Spek and Gatling. What their annotations mark is kept without a rule.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { within } from '../loaders/names.ts';

export const testRunners: FrameworkRule = {
  name: 'a test runner',
  covers: [
    within(
      'junit org.junit org.junit-pioneer org.junitpioneer org.testng io.kotest org.spekframework io.gatling net.jqwik',
    ),
  ],
  entries: [
    {
      supertypes: words(`
        TestCase {Fun,String,Should,Describe,Behavior,Word,Free,Feature,Expect,Annotation}Spec Spek
        AbstractProjectConfig Simulation`),
    },
  ],
  callbacks: [
    { names: words('setUp tearDown'), holder: { supertypes: ['*TestCase'] } },
    { names: ['suite'], kinds: ['method'] },
    // TestNG's annotation on a class makes tests of all its methods.
    { kinds: ['method'], holder: { decorators: ['Test'] } },
  ],
  plainDecorators: words(`
    ExtendWith RunWith Nested DisplayName Tag Tags Category Disabled* Enabled* Ignore TestInstance TestMethodOrder
    FixMethodOrder Timeout TempDir Execution Isolated ResourceLock Mock MockitoSettings Captor Testcontainers`),
};
