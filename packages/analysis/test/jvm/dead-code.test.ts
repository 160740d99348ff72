import { expect, test } from 'vitest';
import { dead } from '../check.ts';

const APP = '-- build.gradle.kts --\nplugins { application }\n';

test.each([
  [
    'plainly dead declarations are sure, and a namesake keeps none alive',
    `-- A.kt --
fun main() = Used().run()
class Used { fun run() {}
  fun idle() = helper() }
class Unused { fun run() {} }
private fun helper() {}
typealias Old = Used
const val LIMIT = 1
val started = Thread().start()`,
    ['A.kt LIMIT', 'A.kt Old', 'A.kt Unused', 'A.kt Used.idle', 'A.kt helper', 'A.kt started (medium)'],
  ],
  [
    'operators, and overloads that only types tell apart',
    `-- A.kt --
class A { fun put(a: Int) {} }
fun A.put(a: String) {}
fun main() { for (it in A()) A().put("a") }
-- B.kt --
operator fun A.iterator() = listOf(1).iterator()`,
    [],
  ],
  [
    'a value of an outside type may be of a subtype here',
    `-- A.kt --
class Gauge : Runnable { fun fill() {}
  fun drain() {}
  fun reset() {} }
class Panel(val view: Runnable)
fun <T : Runnable> find(use: (T) -> Unit) {}
fun main(panel: Panel?, make: Factory) {
  find<Gauge> { it.fill() }
  if (panel?.view is Gauge) panel.view.drain()
  make.apply(1).reset()
}`,
    [],
  ],
  [
    'assigning a property that Java declares calls its setter',
    `-- A.kt --
class Fake : Socket() { private var mode = 0
  override fun getMode() = mode
  fun setMode(mode: Int) {} }
fun main() { Fake().mode = 1 }`,
    [],
  ],
  [
    'a private member of a receiver hides nothing',
    `-- A.kt --
class A { private fun on() {} }
-- B.kt --
class B { private fun on() {}
  fun go() = A().apply { on() } }
fun main() = B().go()`,
    ['A.kt A.on'],
  ],
  [
    "Java passes an extension's receiver as an argument",
    `-- Views.kt --
@file:JvmName("Views")
package ui
fun String.spin(turns: Int) {}
fun String.fade(by: Int) {}
fun String.fade(by: Int, times: Int) {}
fun String.grow(by: Int) {}
fun String.grow(by: Int, times: Int) {}
fun String.hide() {}
suspend fun load() {}
val String.width get() = 1
val height = 1
fun String.idle() {}
-- Tools.kt --
package ui
object Tools { @JvmStatic fun String.cut(at: Int) {}
  @JvmStatic fun String.trim(at: Int) {}
  @JvmStatic fun String.trim(at: Int, to: Int) {} }
-- Wild.kt --
package ui
fun String.shake(times: Int) {}
-- A.java --
import static ui.Views.spin;
import static ui.Views.fade;
import static ui.Views.load;
import static ui.Views.getWidth;
import static ui.Views.getHeight;
import static ui.Tools.cut;
import static ui.WildKt.*;
class A { public static void main(String[] args) {
  spin("a", 1); fade("a", 1); load(null); getWidth("a"); getHeight(); cut("a", 1); shake("a", 1);
  ui.Views.grow("a", 1); ui.Views.hide("a"); ui.Tools.trim("a", 1);
} }`,
    ['Views.kt idle'],
  ],
  [
    'an actual lives with its expect',
    `-- src/commonMain/kotlin/A.kt --
expect class Clock() { fun stop() }
fun main() = Clock()
-- src/jvmMain/kotlin/A.kt --
actual class Clock { actual fun stop() {} }`,
    [],
  ],
  [
    'the JVM and outside bases call what Java does not mark',
    `-- A.java --
class A implements Runnable, java.io.Serializable {
  public static void main(String[] args) { new B(); }
  public void run() {}
  public void walk() {}
  public String toString() { return ""; }
  private Object readResolve() { return this; }
}
-- B.java --
class B extends org.web.Servlet { protected void doGet() {} private void idle() {} }`,
    ['A.java A.walk', 'B.java B.idle (medium)'],
  ],
  [
    'test runners find inherited tests, specs and factories',
    `-- src/test/java/T.java --
abstract class Base { @Test void works() {} }
class OnDisk extends Base { @ParameterizedTest @MethodSource void each(int a) {} static void each() {} void idle(int a) {} }
class Old extends junit.framework.TestCase { public void testIt() {} }
-- src/test/kotlin/S.kt --
class Sums : StringSpec({ })`,
    ['src/test/java/T.java OnDisk.idle'],
  ],
  [
    'Spring, Jackson, Lombok and web services',
    `-- A.java --
import org.springframework.web.bind.annotation.RestController;
import com.fasterxml.jackson.databind.annotation.JsonPOJOBuilder;
import lombok.Data;
@RestController class Shop {
  @GetMapping Cart cart(Id id, Maker maker) { return null; }
  @Transactional void idle() {}
  public int getTotal() { return 1; }
}
class Cart { public int getSize() { return 1; } }
class Id { public static Id fromString(String text) { return null; } }
@JsonPOJOBuilder class Maker { void withSize(int size) {} }
@Data class Unused {}
interface Carts extends JpaRepository<Cart, Id> {}`,
    ['A.java Shop.getTotal (medium)', 'A.java Shop.idle', 'A.java Unused'],
  ],
  [
    'Android, Compose and serialization',
    `-- AndroidManifest.xml --
<activity android:name=".Home" />
-- res/layout/home.xml --
<Gauge app:level="1" android:onClick="tap" />
-- A.kt --
import androidx.appcompat.app.AppCompatActivity
import androidx.compose.runtime.Composable
import kotlinx.serialization.KSerializer
class Home : AppCompatActivity() { fun tap() {}
  fun idle() {} }
class Gauge : View() { fun setLevel(level: Int) {} }
class Gone : Fragment()
object Dates : KSerializer<Int>
@Composable fun Old() {}
@Preview @Composable fun Shown() {}`,
    ['A.kt Dates', 'A.kt Gone', 'A.kt Home.idle', 'A.kt Old'],
  ],
  [
    'service files, module providers and ProGuard rules',
    `-- META-INF/services/org.Log --
a.Console
-- rules.pro --
-keep class a.Ke** { *; }
-- module-info.java --
module a { provides org.Log with a.Factory; }
-- A.java --
package a;
class Console {}
class Kept {}
class Factory { public static Object provider() { return null; } }`,
    ['A.java Kept (medium)'],
  ],
  [
    'reflection reaches what it could name',
    `-- A.java --
class A {
  public static void main(String[] args) { A.class.getMethod("on" + args[0]); Step step = Class.forName(args[1]); }
  void onStart() {}
  void idle() {}
  @SuppressWarnings("unused") void known() {}
}
interface Step {}
class First implements Step {}`,
    ['A.java A.idle', 'A.java A.known (medium)', 'A.java First (medium)'],
  ],
])('%s', async (_, files, expected) => {
  expect(await dead(`${APP}${files}\n`)).toEqual(expected);
});

test("a library's public API is in use", async () => {
  const fixture = `
-- build.gradle.kts --
plugins { \`maven-publish\` }
-- A.kt --
open class A { protected fun hook() {}
  internal fun idle() {} }
-- B.java --
public class B { public void open() {} void idle() {} }
`;
  expect(await dead(fixture)).toEqual(['A.kt A.idle', 'B.java B.idle']);
});

test('a test that is only compiled is kept, and a helper that nothing calls is not', async () => {
  const files = `${APP}-- src/test/java/ApiTests.java --
class ApiTests { void compiles() {} }
-- src/test/java/ShopTest.java --
class ShopTest { @Test void runs() {} @SuppressWarnings("all") void compiles() {} void helper(int size) {} int size() { return 1; } }`;
  expect(await dead(files)).toEqual([
    'src/test/java/ShopTest.java ShopTest.helper',
    'src/test/java/ShopTest.java ShopTest.size',
  ]);
});

test('a known interface calls only its own methods, marked or not', async () => {
  const code = `import java.util.Comparator;
class Main implements Comparator<String> {
  public static void main(String[] args) { new Main(); }
  public int compare(String a, String b) { return 0; }
  public int spare() { return 0; }
}`;
  expect(await dead({ 'Main.java': code })).toEqual(['Main.java Main.spare (medium)']);
  expect(await dead({ 'Main.java': code.replace('java.util', 'com.acme') })).toEqual([]);
});

test("source among a test's resources is its input, where unused code may be the point", async () => {
  const sample = 'class Sample { private void unused() {} }';
  const files = {
    'pom.xml': '<project><artifactId>a</artifactId></project>',
    'src/main/java/Main.java': 'class Main { public static void main(String[] a) {} private void spare() {} }',
    'src/test/resources/projects/one/src/main/java/Sample.java': sample,
    'src/it/two/src/main/java/Sample.java': sample,
  };
  expect(await dead(files)).toEqual(['src/main/java/Main.java Main.spare']);
});

test("a nested class's field does not hide the outer class's method that is named like its getter", async () => {
  const main = `
    class Main {
      public static void main(String[] a) { new Arc(); new Dot(1).size(); }
      static int getCenter(int a, int b) { return a; }
      static int length() { return 1; }
      static int size() { return 1; }
      static class Arc { int center, length; Arc() { center = getCenter(1, 2); length = length(); } }
      record Dot(int size) { int twice() { return 2 * size(); } }
    }`;
  const files = { 'pom.xml': '<project><artifactId>a</artifactId></project>', 'src/main/java/Main.java': main };
  expect(await dead(files)).toEqual(['src/main/java/Main.java Dot.twice', 'src/main/java/Main.java Main.size']);
});

test('a mapper calls the private setter of a property', async () => {
  const entity = (name) =>
    `package shop; public class ${name} { public int getTags() { return 1; } private void setTags(int a) {} private void setSpare(int a) {} }`;
  const files = {
    'pom.xml': '<project><artifactId>a</artifactId></project>',
    'src/main/java/shop/Main.java':
      'package shop; class Main { public static void main(String[] a) { new Photo().getTags(); new Note().getTags(); } }',
    'src/main/java/shop/Photo.java': entity('Photo'),
    'src/main/java/shop/Note.java': entity('Note'),
    'src/main/resources/Photo.orm.xml': '<entity class="shop.Photo" access="PROPERTY"/>',
  };
  expect((await dead(files)).map((it) => it.split(' ').slice(1).join(' '))).toEqual([
    'Note.setSpare',
    'Note.setTags',
    'Photo.setSpare',
    'Photo.setTags (medium)',
  ]);
});
