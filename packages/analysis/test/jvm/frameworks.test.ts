// In each application, `idle` is dead, and all else is used by the framework alone.
import { expect, test } from 'vitest';
import { dead } from '../check.ts';
import { main, mavenApp } from './maven.ts';

const IDLE = 'public void idle() {}';

test.each([
  [
    'Lombok',
    'org.projectlombok:lombok',
    {
      Main: main(
        'Parcel.builder().kilos(2).build(); new Letter(); "a".shout(); new Desk().stamp();',
        '@lombok.experimental.ExtensionMethod(Texts.class)',
      ),
      Parcel: `import lombok.Builder; @Builder class Parcel { int grams; ${IDLE}
        static class ParcelBuilder { ParcelBuilder kilos(int n) { return this; } ParcelBuilder grams(int n) { return this; } } }`,
      Letter:
        'import lombok.Data; @Data class Letter { String to; public String getTo() { return ""; } boolean canEqual(Object it) { return true; } }',
      Texts: 'class Texts { static String shout(String it) { return it; } }',
      Desk: 'import lombok.experimental.Delegate; class Desk { @Delegate Stamper stamper; }',
      Stamper: 'class Stamper { public void stamp() {} }',
    },
    ['Parcel.idle'],
  ],
  [
    'JavaFX',
    'org.openjfx:javafx-fxml',
    {
      Window: `import javafx.application.Application; import javafx.scene.control.cell.PropertyValueFactory;
        public class Window extends Application { public void start(Object stage) { new Row(); new PropertyValueFactory<>("price"); } }`,
      Dimmer:
        'public class Dimmer { public void initialize() { warmUp(); } private void warmUp() {} public void dim() {} public void idle() {} }',
      Row: 'public class Row { public Object priceProperty() { return null; } }',
      Dock: 'public class Dock { public static void setSide(Object node, String side) {} }',
      Knob: 'public class Knob {}',
    },
    ['Dimmer.idle'],
    {
      'dimmer.fxml': '<VBox fx:controller="shop.Dimmer"><Button onAction="#dim" Dock.side="left"/></VBox>',
      'look.css': '.knob { -fx-skin: "shop.Knob"; }',
    },
  ],
  [
    'Swing',
    'com.formdev:flatlaf',
    {
      Main: main('new Form(); javax.swing.UIManager.put("KnobUI", Knob.class.getName());'),
      Form: 'import javax.swing.JPanel; class Form { private void createUIComponents() {} private void idle() {} }',
      Knob: 'import javax.swing.plaf.ComponentUI; class Knob extends ComponentUI { public static ComponentUI createUI(Object c) { return null; } }',
      Gone: 'import javax.swing.JPanel; class Gone extends JPanel {}',
    },
    ['Form.idle', 'Gone', 'file'],
  ],
  [
    'Bukkit',
    'org.spigotmc:spigot-api',
    {
      Shop: 'import org.bukkit.plugin.java.JavaPlugin; public class Shop extends JavaPlugin { public void onEnable() { new Sale(); new Stall(); } private void idle() {} }',
      Sale: 'import org.bukkit.event.Event; public class Sale extends Event { public static Object getHandlerList() { return null; } }',
      Stall: `import org.bukkit.configuration.serialization.ConfigurationSerializable;
        public class Stall implements ConfigurationSerializable { public static Stall deserialize(Object map) { return null; } }`,
    },
    ['Shop.idle'],
    { 'plugin.yml': 'main: shop.Shop' },
  ],
  [
    'Fabric',
    'net.fabricmc:fabric-loader',
    {
      Mod: 'import net.fabricmc.api.ModInitializer; public class Mod implements ModInitializer { public void onInitialize() {} private void idle() {} }',
      Title: 'import org.spongepowered.asm.mixin.Mixin; @Mixin(Object.class) class Title { public void tick() {} }',
    },
    ['Mod.idle'],
  ],
  [
    'CDI',
    'jakarta.platform:jakarta.jakartaee-api',
    {
      Till: `import jakarta.enterprise.context.ApplicationScoped; import jakarta.enterprise.event.Observes;
        @ApplicationScoped class Till { private void sold(@Observes Object sale) {} ${IDLE} }`,
    },
    ['Till.idle'],
  ],
  [
    'Quarkus',
    'io.quarkus:quarkus-qute',
    {
      Main: main('new Cart();'),
      Formats:
        'import io.quarkus.qute.TemplateExtension; @TemplateExtension class Formats { static String money(int cents) { return ""; } }',
      Carts:
        'import io.quarkus.hibernate.orm.rest.data.panache.PanacheEntityResource; interface Carts extends PanacheEntityResource<Cart, Long> {}',
      Cart: `class Cart { public int getSize() { return 1; } ${IDLE} }`,
    },
    ['Cart.idle'],
  ],
  [
    'Micronaut',
    'io.micronaut:micronaut-http',
    {
      Shop: `import io.micronaut.http.annotation.*; @Controller class Shop { @Get Cart cart() { return null; } ${IDLE} }`,
      Cart: 'class Cart { public int getSize() { return 1; } }',
    },
    ['Shop.idle'],
  ],
  [
    'JPA',
    'org.hibernate.orm:hibernate-core',
    {
      Cart: `import jakarta.persistence.Entity; @Entity class Cart { int size; private void setSize(int size) {} ${IDLE} }`,
    },
    ['Cart.idle'],
  ],
  [
    'MyBatis',
    'org.mybatis:mybatis',
    {
      Main: main('Carts carts = null;'),
      Carts: 'import org.apache.ibatis.annotations.*; interface Carts { @SelectProvider(Sql.class) int count(); }',
      Sql: `class Sql { public static String count() { return ""; } ${IDLE} }`,
      CartLine: 'class CartLine { public void setSize(int size) {} }',
      Money: 'import org.apache.ibatis.type.BaseTypeHandler; class Money extends BaseTypeHandler<Long> {}',
    },
    ['Sql.idle'],
    { 'carts.xml': '<mapper><select id="lines" resultType="cartLine"/></mapper>' },
  ],
  [
    'MapStruct',
    'org.mapstruct:mapstruct',
    {
      Main: `class Main { public static void main(String[] args) {} ${IDLE} }`,
      Carts:
        'import org.mapstruct.Mapper; @Mapper(uses = Dates.class) interface Carts { View show(Cart cart); default String text(int n) { return ""; } }',
      Dates: 'class Dates { public String day(long time) { return ""; } }',
      Cart: 'class Cart { public int getSize() { return 1; } }',
      View: 'class View { public View size(int size) { return this; } }',
    },
    ['Main.idle', 'View.size (medium)'],
  ],
  [
    'Dagger',
    'com.google.dagger:dagger',
    { Parts: `import dagger.*; @Module class Parts { @Provides int size() { return 1; } ${IDLE} }` },
    ['Parts.idle'],
  ],
  [
    'Room',
    'androidx.room:room-runtime',
    {
      Cart: `import androidx.room.Entity; @Entity class Cart { int size; public int getSize() { return 1; } ${IDLE} }`,
    },
    ['Cart.idle'],
  ],
  [
    'Flyway',
    'org.flywaydb:flyway-core',
    {
      'db/V2__Fill':
        'import org.flywaydb.core.api.migration.BaseJavaMigration; public class V2__Fill extends BaseJavaMigration { private void idle() {} }',
      'db/Audit': 'import org.flywaydb.core.api.callback.Callback; public class Audit implements Callback {}',
    },
    ['V2__Fill.idle'],
  ],
  [
    'IntelliJ',
    'org.jetbrains:annotations',
    {
      Prefs: `import com.intellij.openapi.components.State; @State class Prefs { public int getWidth() { return 1; } private void idle() {} }`,
      Sort: 'import com.intellij.openapi.actionSystem.AnAction; class Sort extends AnAction { public void update(Object event) {} }',
    },
    ['Prefs.idle'],
    { 'META-INF/plugin.xml': '<action class="shop.Sort"/>' },
  ],
  [
    'Ktor',
    'io.ktor:ktor-server-netty',
    {},
    ['idle'],
    {
      'shop/Routes.kt':
        'package shop\nimport io.ktor.server.application.Application\nfun Application.routes() {}\nfun Application.idle() {}',
      'application.conf': 'ktor { application { modules = [ shop.RoutesKt.routes ] } }',
    },
  ],
  [
    'servlets and Faces',
    'jakarta.servlet:jakarta.servlet-api',
    {
      Starter: 'import jakarta.servlet.annotation.HandlesTypes; @HandlesTypes(Part.class) class Starter {}',
      Part: 'interface Part {}',
      Door: 'class Door implements Part {}',
      Cart: `import jakarta.faces.view.ViewScoped; @ViewScoped class Cart { public void pay() {} public int getSize() { return 1; } ${IDLE} }`,
    },
    ['Cart.idle'],
    { 'cart.xhtml': '<h:commandButton action="#{cart.pay}"/>' },
  ],
  [
    'Cucumber',
    'io.cucumber:cucumber-java8',
    { Steps: 'import io.cucumber.java8.En; public class Steps implements En { private void idle() {} }' },
    ['Steps.idle'],
  ],
  [
    'JMH',
    'org.openjdk.jmh:jmh-core',
    {
      Counts: 'import org.openjdk.jmh.annotations.*; @AuxCounters class Counts { public int hits() { return 1; } }',
      Sums: `import org.openjdk.jmh.annotations.*; @State(Scope.Thread) class Sums { @Benchmark void add() {} ${IDLE} }`,
    },
    ['Sums.idle'],
  ],
  [
    'Spring',
    'org.springframework.boot:spring-boot-starter',
    {
      Till: `import org.springframework.stereotype.Service; @Service class Till { Id id; public void shutdown() {} ${IDLE} }`,
      Id: 'class Id { public static Id of(String text) { return null; } }',
    },
    ['Till.idle'],
  ],
])('%s', async (_, dependency, classes, expected, files = {}) => {
  const found = await dead(mavenApp(classes, { dependencies: [dependency], files }));
  expect(found.map((it) => it.replace(/ ?shop\/\S+ ?/, ''))).toEqual(expected);
});
