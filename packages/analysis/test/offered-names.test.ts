// What a framework offers by name is in use only where the name is written.
import { expect, test } from 'vitest';
import { dead } from './check.ts';

test("Django's filters and tags, under either of their names", async () => {
  const fixture = `-- requirements.txt --
django
-- shop/templatetags/extras.py --
from django import template
register = template.Library()
@register.filter
def shown(text): ...
@register.filter(name="price")
def format_price(text): ...
@register.filter(name="was")
def format_old_price(text): ...
@register.simple_tag
def banner_text(): ...
# reforge-ignore: the database holds templates
@register.simple_tag
def footer_text(): ...
-- shop/templates/item.html --
{{ item.cost|price|shown }}`;
  expect(await dead(fixture)).toEqual([
    'shop/templatetags/extras.py banner_text (medium)',
    'shop/templatetags/extras.py format_old_price (medium)',
  ]);
});

test("Vuex's getters, mutations and actions, unless a name may be put together", async () => {
  const fixture = `-- package.json --
{"private":true,"scripts":{"start":"node main.js"},"dependencies":{"vuex":"4"}}
-- main.js --
import { createStore } from 'vuex';
import cart from './cart.js';
const store = createStore({ modules: { cart } });
store.dispatch('cart/checkOut', store.getters.itemCount);
for (const key of ['coupon']) store.commit('set' + key[0].toUpperCase() + key.slice(1));
-- cart.js --
const getters = { itemCount() {}, oldTotal() {} };
const mutations = { setCoupon() {}, setBanner() {} };
const actions = { checkOut() {} };
export default { getters, mutations, actions };`;
  expect(await dead(fixture)).toEqual(['cart.js getters.oldTotal (medium)', 'cart.js mutations.setBanner (medium)']);
});

test("JavaFX's handlers and properties", async () => {
  const fixture = `-- pom.xml --
<project><groupId>a</groupId><artifactId>a</artifactId><version>1</version></project>
-- src/main/resources/door.fxml --
<Button fx:controller="a.Door" onAction="#openDoor" visible="\${controller.locked}"/>
-- src/main/java/a/Main.java --
package a;
public class Main { public static void main(String[] args) {} }
-- src/main/java/a/Door.java --
package a;
import javafx.fxml.FXML;
public class Door {
  @FXML void initialize() {}
  @FXML void openDoor() {}
  @FXML void ringBell() {}
  public boolean isLocked() { return true; }
  public boolean isPainted() { return true; }
}`;
  expect(await dead(fixture)).toEqual([
    'src/main/java/a/Door.java Door.isPainted (medium)',
    'src/main/java/a/Door.java Door.ringBell (medium)',
  ]);
});
