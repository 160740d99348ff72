// Puts the page together, and keeps the canvas, the trail and the sidebar in step with the explorer.
import type { PortablePicture } from '@reforge/workflows/internal';
import { Canvas } from './canvas.ts';
import { button, count, element, fill } from './dom.ts';
import { Explorer } from './explorer.ts';
import { markIcon, tally } from './marks.ts';
import type { Scene } from './scene.ts';
import { Sidebar } from './sidebar.ts';
import { captionOf, lineageOf } from './tree.ts';

const KEYS = 'Arrows choose · Enter or double-click opens · Backspace goes up';

const picture: PortablePicture = JSON.parse(document.getElementById('picture')!.textContent);
const explorer = new Explorer(picture, update);
const surface = element('div', { class: 'canvas', tabindex: 0, role: 'application', 'aria-label': `Graph. ${KEYS}` });
const sidebar = new Sidebar(explorer, () => surface.focus());
const trail = element('nav', { 'aria-label': 'Open item' });
const status = element('p', { role: 'status', class: 'unseen' });
const groupings = (['folders', 'communities'] as const).map((grouping) => ({
  grouping,
  control: button(() => explorer.configure({ grouping }), {}, grouping === 'folders' ? 'Folders' : 'Communities'),
}));
const tests = button(
  () => explorer.configure({ showsTests: !explorer.settings.showsTests }),
  { title: 'Also show tests, examples and generated code' },
  'Tests',
);
const dark = button(() => setTheme(document.documentElement.dataset.theme !== 'dark'), {}, 'Dark');

document.title = `${picture.name} · Reforge`;
document.body.append(header(), element('main', {}, toolbar(), surface, legend(), status), sidebar.element);

const canvas = new Canvas(surface, {
  choose(item) {
    explorer.choose(item);
    if (item) sidebar.showTab(0);
  },
  open: (item) => explorer.open(item),
});
let drawn: Scene | undefined;

const darkness = matchMedia('(prefers-color-scheme: dark)');
darkness.addEventListener('change', () => setTheme(darkness.matches));
setTheme(darkness.matches);
surface.focus();

document.addEventListener('keydown', (event) => {
  const isTyping = event.target === sidebar.search;
  if (event.key === 'Escape') {
    sidebar.showTab(0);
    if (!isTyping) explorer.choose(undefined);
    surface.focus();
  } else if (isTyping || event.ctrlKey || event.metaKey) return;
  else if (event.key === '/') sidebar.search.focus();
  else if (event.key === 'Backspace') explorer.goUp();
  else return;
  event.preventDefault();
});

function update(): void {
  const { scene, opened, chosen, cycle, settings } = explorer;
  const steps = lineageOf(opened).map((item) => button(() => explorer.show(item), {}, item.label));
  const inTrail = cycle ? [steps[0]!, button(() => explorer.showCycle(cycle), {}, 'import cycle')] : steps;
  inTrail.at(-1)!.setAttribute('aria-current', 'location');
  fill(trail, inTrail);
  if (scene !== drawn) canvas.draw(scene);
  drawn = scene;
  canvas.highlight(chosen);
  sidebar.refresh();
  for (const { grouping, control } of groupings) control.ariaPressed = String(grouping === settings.grouping);
  tests.ariaPressed = String(settings.showsTests);
  status.textContent = chosen
    ? `${chosen.title}, ${captionOf(chosen)}, ${count(chosen.findings.length, 'finding')}`
    : `${cycle ? 'Import cycle' : opened.title}: ${count(scene.inside.length, 'item')}`;
  // The button that was pressed may be gone.
  if (document.activeElement === document.body) surface.focus();
}

function setTheme(isDark: boolean): void {
  document.documentElement.dataset.theme = isDark ? 'dark' : 'light';
  dark.ariaPressed = String(isDark);
  drawn = undefined;
  update();
}

function header(): HTMLElement {
  const { name, files, symbols, hidden_files, incomplete } = picture;
  const totals = [
    count(files.length, 'file'),
    count(symbols.length, 'symbol'),
    hidden_files > 0 && `${count(hidden_files, 'file')} under the least degree`,
    incomplete && `${count(new Set(incomplete.map(({ file }) => file)).size, 'file')} not fully read`,
  ];
  return element(
    'header',
    {},
    element('h1', {}, name),
    element('p', { class: 'note' }, totals.filter(Boolean).join(' · ')),
    element('div', { class: 'joined', role: 'group', 'aria-label': 'Group by' }, ...groupings.map((it) => it.control)),
    tests,
    dark,
  );
}

function toolbar(): HTMLElement {
  const zooms = [
    button(() => canvas.zoom(-1), { 'aria-label': 'Zoom out' }, '−'),
    button(() => canvas.fit(), {}, 'Fit'),
    button(() => canvas.zoom(1), { 'aria-label': 'Zoom in' }, '+'),
  ];
  return element('div', { class: 'toolbar' }, trail, element('div', { class: 'joined' }, ...zooms));
}

function legend(): HTMLElement {
  const marks = tally(picture.findings).map(({ mark }) => element('span', {}, markIcon(mark), mark.title));
  return element('footer', {}, ...marks, element('span', { class: 'keys' }, KEYS));
}
