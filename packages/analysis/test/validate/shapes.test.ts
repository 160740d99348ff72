import { describe } from 'vitest';
import { cases } from './check.ts';

describe('React', () => {
  const APP = `
    -- package.json --
    { "private": true, "dependencies": { "next": "15", "react": "19" } }
    -- app/props.ts --
    export interface Sized { size: number }
    -- app/Title.tsx --
    import type { Sized } from './props';
    export function Title({ text }: { text: string } & Sized) { return <h1>{text}</h1>; }
    -- app/page.tsx --
    import { Title } from './Title';
    export default function Page() {
      return <Title key="k" text="a" size={1} />;
    }
  `;
  const renamed = { 'app/Title.tsx': ['text', 'label'] };
  const added = (prop) => ({ 'app/Title.tsx': ['text: string', `text: string; ${prop}`] });
  cases(APP, [
    [
      'a renamed prop',
      renamed,
      ['STOP', 'app/page.tsx:3 Title has no prop text', 'app/page.tsx:3 Title needs the prop label'],
    ],
    ['one renamed at both ends', { ...renamed, 'app/page.tsx': ['text', 'label'] }, ['GO']],
    ['a new required prop', added('id: string'), ['STOP', 'app/page.tsx:3 Title needs the prop id']],
    ['a new optional prop', added('id?: string'), ['GO']],
    [
      'one that a type of another file gains',
      { 'app/props.ts': ['number', 'number; tone: string'] },
      ['STOP', 'app/page.tsx:3 Title needs the prop tone'],
    ],
    [
      'a new tag that does not fit',
      { 'app/page.tsx': ['text="a"', 'text="a" colour="red"'] },
      ['STOP', 'app/page.tsx:3 Title has no prop colour'],
    ],
  ]);
  cases(APP.replace('key="k"', '{...globalThis.rest}'), [
    ['a spread may supply a prop', added('id: string'), ['CAUTION', '? app/page.tsx:3 Title needs the prop id']],
  ]);
  cases(APP.replace('& Sized', '& Sized & React.ComponentProps<"h1">'), [
    ['an outside type may have any prop', { 'app/page.tsx': ['text="a"', 'text="a" id="b"'] }, ['GO']],
  ]);
});

describe('Vue', () => {
  const APP = `
    -- package.json --
    { "private": true, "main": "App.vue", "dependencies": { "vue": "3" } }
    -- PageTitle.vue --
    <script setup lang="ts">
    defineProps<{ mainText: string; size?: number }>();
    </script>
    -- App.vue --
    <script setup lang="ts">
    import PageTitle from './PageTitle.vue';
    </script>
    <template><page-title main-text="a" :size="1" class="big" @click="1" /></template>
  `;
  cases(APP, [
    [
      'a new required prop',
      { 'PageTitle.vue': ['size?', 'id: string; size?'] },
      ['STOP', 'App.vue:4 page-title needs the prop id'],
    ],
    [
      'a lost prop falls through',
      { 'PageTitle.vue': ['size?', 'scale?'] },
      ['CAUTION', '? App.vue:4 page-title has no prop size'],
    ],
    ['a new attribute', { 'App.vue': ['class=', 'id="b" class='] }, ['GO']],
    [
      'a required prop with a default',
      {
        'PageTitle.vue': [
          'defineProps<{ mainText: string; size?: number }>()',
          'withDefaults(defineProps<{ mainText: string; size?: number; id: string }>(), { id: "" })',
        ],
      },
      ['GO'],
    ],
  ]);
});

describe('Svelte', () => {
  const app = (script) => ({
    'package.json': '{ "private": true, "main": "App.svelte", "dependencies": { "svelte": "5" } }',
    'Title.svelte': `<script lang="ts">\n${script}\n</script>\n<h1>{text}</h1>\n`,
    'App.svelte': `<script lang="ts">\nimport Title from './Title.svelte';\nconst text = 'a';\n</script>\n<Title {text} />\n`,
  });
  const broken = ['STOP', 'App.svelte:5 Title has no prop text', 'App.svelte:5 Title needs the prop label'];
  const renamed = { 'Title.svelte': ['text', 'label'] };
  cases(app('let { text }: { text: string } = $props();'), [['a renamed prop', renamed, broken]]);
  cases(app('export let text: string;'), [['a renamed export', renamed, broken]]);
});

describe('returned keys', () => {
  const shop = (extension) => ({
    'package.json': `{ "private": true, "main": "main.${extension}" }`,
    [`shop.${extension}`]: 'export function useShop() {\n  const items = [1];\n  return { items, open: true };\n}\n',
    [`main.${extension}`]:
      "import { useShop } from './shop';\nconst { items } = useShop();\nconst shop = useShop();\nconsole.log(items, shop.open);\n",
  });
  cases(shop('ts'), [
    [
      'a renamed key',
      { 'shop.ts': ['{ items', '{ rows: items'] },
      ['STOP', 'main.ts:2 useShop no longer returns items'],
    ],
    [
      'one that is read through a variable',
      { 'shop.ts': [', open: true', ''] },
      ['STOP', 'main.ts:4 useShop no longer returns open'],
    ],
    [
      'one that never was',
      { 'main.ts': ['shop.open', 'shop.shut'] },
      ['STOP', 'main.ts:4 useShop does not return shut'],
    ],
    ['a spread may hold it', { 'shop.ts': ['open: true', '...globalThis.flags'] }, ['GO']],
  ]);
  cases(shop('js'), [
    [
      'JavaScript runs on',
      { 'shop.js': ['{ items', '{ rows: items'] },
      ['CAUTION', '? main.js:2 useShop no longer returns items'],
    ],
  ]);
  cases(
    {
      'shop.py': 'def load():\n    return {"items": 1}\n',
      'main.py': 'from shop import load\nprint(load()["items"])\n',
    },
    [["a dictionary's key", { 'shop.py': ['items', 'rows'] }, ['STOP', 'main.py:2 load no longer returns items']]],
  );
});
