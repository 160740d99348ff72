// Where the reader is: what is open, what is chosen, and the ways to go elsewhere.
import type { Finding, PortablePicture } from '@reforge/workflows/internal';
import { type Cycle, type Scene, sceneInside, sceneOfCycle } from './scene.ts';
import { buildTree, type Item, placeOf, type Tree, type TreeSettings } from './tree.ts';

export class Explorer {
  readonly picture: PortablePicture;
  settings: TreeSettings;
  tree: Tree;
  opened: Item;
  /** Drawn instead of what is open. */
  cycle: Cycle | undefined;
  chosen: Item | undefined;
  scene: Scene;
  readonly #onChange: () => void;

  constructor(picture: PortablePicture, onChange: () => void) {
    this.picture = picture;
    this.settings = { grouping: 'folders', showsTests: !picture.files.some(({ product }) => product) };
    this.tree = buildTree(picture, this.settings);
    this.opened = pastOnlyChildren(this.tree.top);
    this.scene = sceneInside(picture, this.tree, this.opened);
    this.#onChange = onChange;
  }

  choose(item: Item | undefined): void {
    this.chosen = item;
    this.#onChange();
  }

  /** What holds nothing is shown among its siblings. */
  open(item: Item): void {
    if (item.children.length > 0) this.show(pastOnlyChildren(item));
    else this.reveal(item);
  }

  reveal(item: Item): void {
    if (item.parent) this.show(item.parent, item);
  }

  show(opened: Item, chosen?: Item): void {
    this.opened = opened;
    this.cycle = undefined;
    this.scene = sceneInside(this.picture, this.tree, opened);
    this.choose(chosen);
  }

  goUp(): void {
    if (this.cycle) this.show(this.opened);
    else this.reveal(this.opened);
  }

  showCycle(cycle: Cycle): void {
    this.cycle = cycle;
    this.scene = sceneOfCycle(this.tree, cycle);
    this.choose(undefined);
  }

  /** Turns tests on if that is where it is. */
  revealId(id: number): void {
    if (!this.tree.byId[id]) this.configure({ showsTests: true });
    this.reveal(this.tree.byId[id]!);
  }

  /** A finding in a file that is not drawn, such as a manifest, has nowhere to go. */
  canReveal({ file }: Finding): boolean {
    return this.picture.files.some(({ path }) => path === file);
  }

  revealFinding(finding: Finding): void {
    if (!placeOf(this.tree, finding)) this.configure({ showsTests: true });
    this.reveal(placeOf(this.tree, finding)!);
  }

  /** Stays with the same file, symbol or folder if the new tree has it. */
  configure(change: Partial<TreeSettings>): void {
    this.settings = { ...this.settings, ...change };
    this.tree = buildTree(this.picture, this.settings);
    const again = ({ id, title, parent }: Item) => {
      const found = parent && (id === undefined ? this.tree.byPath.get(title) : this.tree.byId[id]);
      // A folder may now be joined with its only subfolder.
      return found?.parent?.children.includes(found) ? found : undefined;
    };
    const chosen = this.chosen && again(this.chosen);
    if (chosen) this.reveal(chosen);
    else this.show(again(this.opened) ?? pastOnlyChildren(this.tree.top));
  }
}

function pastOnlyChildren(item: Item): Item {
  const [only, second] = item.children;
  return only && !second && only.children.length > 0 ? pastOnlyChildren(only) : item;
}
