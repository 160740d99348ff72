import { describe, expect, test } from 'vitest';
import { refusal, renamed } from './check.ts';

describe('names that are written as keys and strings', () => {
  test('keys of literals and attributes whose type is known, and of types that pick from it', async () => {
    const fixture = `
      -- a.tsx --
      interface Trip { «miles»: number; who: string }
      interface Road { miles: number; lanes: number; name: string }
      const miles = 1;
      const Show = (trip: Trip) => <p />;
      const all: Trip[] = [{ «miles»: 2, who: '' }];
      const road: Road = { miles, lanes: 1, name: '' };
      async function load(): Promise<Trip> { return { «miles|km: miles», who: '' }; }
      type Parts = [Omit<Trip, '«miles»'>, Trip['«miles»'], Pick<Road, 'miles'>];
      export const page = <div miles="1"><Show «miles»={all[0]['«miles»']} who="" /></div>;
    `;
    expect(await renamed(fixture, 'Trip.miles', 'km')).toEqual([]);
  });

  test('spies and mocks of a module', async () => {
    const fixture = `
      -- api.js --
      export function «load»() {}
      -- disk.js --
      export function load() {}
      -- api.test.js --
      import * as api from './api.js';
      import * as disk from './disk.js';
      jest.mock('./api.js', () => ({ «load»: jest.fn() }));
      jest.mock('./disk.js', () => ({ load: jest.fn() }));
      jest.spyOn(api, '«load»');
      jest.spyOn(disk, 'load');
    `;
    expect(await renamed(fixture, 'load', 'read', { file: 'api.js' })).toEqual([]);
  });

  test("Python's patches, slots, copies and patterns", async () => {
    const fixture = `
      -- shop/span.py --
      from typing import NamedTuple
      class Span(NamedTuple):
          «finish»: int
      class Race:
          __slots__ = ("finish",)
          def __init__(self): self.finish = 1
      -- main.py --
      from shop.span import Race, Span
      def run(span: Span):
          patch.object(Span, "«finish»"), patch("shop.span.Span.«finish»"), getattr(Race(), "finish")
          match span:
              case Span(«finish»=0): return span._replace(«finish»=5).«finish»
    `;
    expect(await renamed(fixture, 'Span.finish', 'stop')).toEqual([]);
    const slots = '-- a.py --\nclass A:\n    __slots__ = ("«size»",)\n    def __init__(self): self.«size» = 1\n';
    expect(await renamed(slots, 'A.size', 'count')).toEqual([]);
  });

  test('a member that a base leaves to its subclass', async () => {
    const fixture = `
      -- a.js --
      class Base { run() { return '«step»' in this && this.«step»(); } }
      class Job extends Base { «step»() {} }
    `;
    expect(await renamed(fixture, 'Job.step', 'work')).toEqual([]);
  });

  test("Rust's captured arguments", async () => {
    const fixture = `
      -- Cargo.toml --
      [package]
      name = "a"
      -- src/main.rs --
      const «WIDTH»: usize = 4;
      fn main() { println!("{:>«WIDTH»$} {«WIDTH»} WIDTH {{WIDTH}}", 1); }
    `;
    expect(await renamed(fixture, 'WIDTH', 'COLS')).toEqual([]);
  });

  test('a Go type that a struct without a name embeds', async () => {
    const fixture = `
      -- a.go --
      package a
      type «gauge» int
      var panel struct{ «gauge» }
      var rows = []struct{ *«gauge» }{{«gauge»: &panel.«gauge»}}
      var other = struct{ gauge int }{gauge: 1}
    `;
    expect(await renamed(fixture, 'gauge', 'dial')).toEqual([]);
  });

  test('full names in manifests', async () => {
    const android = `
      -- AndroidManifest.xml --
      <activity android:name=".«Scan»" android:parentActivityName="ring.«Scan»" android:label="a Scan" />
      -- ring/«Scan».java --
      package ring;
      public class «Scan» {}
    `;
    expect(await renamed(android, 'Scan', 'Capture')).toEqual([]);
  });
});

describe('names that are private by their spelling', () => {
  test('a class takes its mangled names along', async () => {
    const fixture =
      '-- a.py --\nclass «Vault»:\n    def __init__(self): self.__code = 7\nprint(«Vault»().«_Vault__code|_Safe__code»)\n';
    expect(await renamed(fixture, 'Vault', 'Safe')).toEqual([]);
  });

  test.each([
    ['a.py', 'class A:\n    def help(self): ...\nA().help()', '__help', 'NAME_CAPTURED'],
    ['a.py', 'def help(): ...\nclass A:\n    def run(self): help()', '__help', 'NAME_CAPTURED'],
    ['a.py', 'class A:\n    def help(self): ...\n    def run(self): self.help()', '__help', 'planned'],
    ['a.js', 'class A { help() {} }\nnew A().help()', '#help', 'NAME_CAPTURED'],
    ['a.js', 'class A { constructor() { this.help = 1 } }', '#help', 'NAME_CAPTURED'],
    ['a.js', 'class A { help() {} run() { this.help() } }', '#help', 'planned'],
  ])('%s: %j to %s is %s', async (file, text, newName, outcome) => {
    expect(await refusal({ [file]: text }, 'help', newName)).toBe(outcome);
  });
});

describe('shorthand attributes', () => {
  const script = "import { «theme» } from './look.js';";
  test.each([
    [
      'App.svelte',
      `<script>${script}</script>
<Card on:click={() => go()} «{theme}|theme={palette}» «class:theme|class:theme={palette}» look={{ «theme|theme: palette» }} />
<p style:theme="x" data={{ theme: 1 }}>The theme is {«theme»}</p>`,
    ],
    [
      'App.vue',
      `<script setup>${script}</script>
<template><Card «:theme|:theme="palette"» /><Card :theme="«theme»" :class="{ «theme|theme: palette» }">theme</Card></template>`,
    ],
    ['App.astro', `---\n${script}\n---\n<Card «{theme}|theme={palette}» title={«theme»}>{«theme»}</Card>`],
  ])('%s', async (file, text) => {
    const fixture = `-- look.js --\nexport const «theme» = 1;\n-- ${file} --\n${text}\n`;
    expect(await renamed(fixture, 'theme', 'palette', { file: 'look.js', isOneWay: true })).toEqual([]);
  });
});
