import { describe, expect, test } from 'vitest';
import { cases, faults } from './check.ts';

describe('TypeScript', () => {
  const APP = `
    -- package.json --
    { "private": true, "main": "main.ts" }
    -- cart.ts --
    export function total() { return 1; }
    export function count() { return 2; }
    -- other.ts --
    import { count } from './cart';
    count();
    -- main.ts --
    import './other';
    import * as cart from './cart';
    import { total } from './cart';
    const limit = 3;
    console.log(total(), cart.total(), limit, __BUILD__);
  `;
  const adding = (code) => ({ 'main.ts': ['__BUILD__);', `__BUILD__);\n${code}`] });
  cases(APP, [
    ['a name defined nowhere', adding('checkout();'), ['STOP', 'main.ts:6 checkout is not defined']],
    ['one that is not imported', adding('count();'), ['STOP', 'main.ts:6 count is not imported']],
    ['a member that a module lacks', adding('cart.totl();'), ['STOP', 'main.ts:6 cart.totl is not defined']],
    [
      'one that a build may define',
      adding('console.log(__MODE__);'),
      ['CAUTION', '? main.ts:6 __MODE__ is not defined'],
    ],
    ['one that the base used too', adding('console.log(__BUILD__);'), ['GO']],
    [
      'names of the platform',
      adding('const el: HTMLElement = document.body; new ResizeObserver(alert).observe(el);'),
      ['GO'],
    ],
    ['one that is tested for', adding('if (typeof gtag !== "undefined") gtag();'), ['GO']],
    ['one whose error is expected', adding('// @ts-expect-error\ncheckout();'), ['GO']],
    ['one that is declared global', { ...adding('track();'), 'env.d.ts': 'declare function track(): void;' }, ['GO']],
  ]);

  test('a local that was deleted from under its use', async () => {
    const app = `${APP}  function run() {\n      const step = 1;\n      return step + 1;\n    }\n    run();\n`;
    expect(await faults(app, { 'main.ts': ['  const step = 1;\n', ''] })).toEqual([
      'STOP',
      'main.ts:7 step is not defined',
    ]);
  });

  test('where names are imported automatically, an unknown one is no fault', async () => {
    const app = APP.replace('"private": true', '"private": true, "dependencies": { "nuxt": "3" }');
    expect(await faults(app, adding('useHead();'))).toEqual(['GO']);
  });
});

describe('Python', () => {
  const adding = (code) => ({ 'main.py': ['print(os.name)', `print(os.name)\n${code}`] });
  cases({ 'requirements.txt': '', 'main.py': 'import os\nprint(os.name)\n' }, [
    ['a name defined nowhere', adding('checkout()'), ['STOP', 'main.py:3 checkout is not defined']],
    ['builtins', adding('print(len(__file__), ValueError)'), ['GO']],
    ['under a star import from outside', adding('from tkinter import *\nTk()'), ['GO']],
    [
      'one that may be missing',
      adding('try:\n    shell\nexcept NameError:\n    pass'),
      ['CAUTION', '? main.py:4 shell is not defined'],
    ],
  ]);
});

describe('Go', () => {
  const MAIN = 'package main\n\nimport "net/http"\n\nfunc main() {\n\tprintln(http.StatusOK)\n}\n';
  const adding = (code) => ({ 'main.go': ['OK)', `OK)\n\t${code}`] });
  cases({ 'go.mod': 'module shop\n', 'main.go': MAIN }, [
    ['a name defined nowhere', adding('checkout()'), ['STOP', 'main.go:7 checkout is not defined']],
    ['a package that is not imported', adding('fmt.Println()'), ['STOP', 'main.go:7 fmt is not defined']],
    [
      'builtins, and the fields of an outside type',
      adding('_ = http.Server{Addr: string(make([]byte, min(1, 2)))}'),
      ['GO'],
    ],
  ]);
});

describe('Rust', () => {
  const adding = (code) => ({ 'src/main.rs': ['drop(1);', `drop(1);\n    ${code}`] });
  cases({ 'Cargo.toml': '[package]\nname = "shop"\n', 'src/main.rs': 'fn main() {\n    drop(1);\n}\n' }, [
    ['a name defined nowhere', adding('checkout();'), ['STOP', 'src/main.rs:3 checkout is not defined']],
    ['the prelude, and the words of a macro', adding('let _: Vec<Option<u8>> = query!(select name);'), ['GO']],
  ]);
});

describe('Java', () => {
  const MAIN = 'public class Main {\n  public static void main(String[] args) {\n    System.gc();\n  }\n}\n';
  const adding = (code) => ({ 'Main.java': ['gc();', `gc();\n    ${code}`] });
  cases({ 'Main.java': MAIN }, [
    ['a name defined nowhere', adding('checkout();'), ['STOP', 'Main.java:4 checkout is not defined']],
    ['types that need no import', adding('new StringBuilder(java.util.List.of().toString());'), ['GO']],
  ]);
});

test("Android's R needs no import, though another package imports it", async () => {
  const app = {
    'app/src/main/java/shop/ui/Cart.java': 'package shop.ui;\nimport shop.R;\nclass Cart { int id = R.id.cart; }\n',
    'app/src/main/java/shop/Home.java': 'package shop;\npublic class Home { public int id = 0; }\n',
  };
  expect(await faults(app, { 'app/src/main/java/shop/Home.java': ['= 0', '= R.id.home'] })).toEqual(['GO']);
});
