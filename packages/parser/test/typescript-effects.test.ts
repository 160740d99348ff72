// Which initialisers and top-level statements of a script may have an effect.
import { expect, test } from 'vitest';
import { DefinitionFlag, FileFlag, parseText } from '../src/internal.ts';

const HEAD = `
import React, { forwardRef, memo as remembered } from 'react';
import * as Primitive from '@radix-ui/react-slider';
import { cva } from 'class-variance-authority';
import styled from 'styled-components';
import { z } from 'zod';
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { Map as Atlas, Set } from 'maplibre-gl';
import { lazy, plans, socket, track } from './own';
const { join } = require('node:path');
const Base = z.object({});
const names = ['b', 'a'];
`;
const parse = (code) => parseText({ dialect: 'tsx', text: HEAD + code });

async function hasEffect(declaration) {
  const { definitions, gaps } = await parse(declaration);
  expect(gaps).toEqual([]);
  return Boolean(definitions.find((it) => it.name === 'it').flags & DefinitionFlag.Effect);
}

test.each([
  'forwardRef<A, B>((props, ref) => track())',
  'remembered(React.forwardRef(Inner))',
  "React.lazy(() => import('./page'))",
  'React.createContext<A | null>(null)',
  'Primitive.Root',
  "cva('a', { variants: {} })",
  'z.object({ a: z.string().min(1).refine((a) => track(a)) }).strict()',
  'Base.extend({ b: z.coerce.number() })',
  'styled.div`color: ${() => track()}`',
  'styled(Base).attrs({})<{ a?: 1 }>`color: red`',
  'create<A>()((set) => ({ reset: () => set({}) }))',
  '$state.raw([])',
  '$derived.by(() => track())',
  '/* @__PURE__ */ track()',
  'new Map([[1, new Date(Date.now()).toISOString()]])',
  'Object.freeze({ a: 1 })',
  'Object.assign(forwardRef(Inner), { Item })',
  "join(process.cwd(), 'a')",
  'plans.filter((plan) => plan.isFree).map(({ id }) => id.trim())',
  "[...names].sort().join(', ')",
  "(process.env.URL || 'a').replace(/b/, '')",
])('%s has no effect', async (value) => {
  expect(await hasEffect(`const it = ${value};`)).toBe(false);
});

test.each([
  'lazy(() => 1)',
  'memo(Inner)',
  'remembered(track())',
  'new Atlas({})',
  'new Set()',
  'Base.parse(process.env)',
  'Base.register(registry)',
  'z.config({})',
  'styled.div`color: ${track()}`',
  'sql<Row>`delete from a`',
  'create((set) => ({ a: track() }))',
  'create(persist(() => ({})))',
  'create(initial)',
  'Object.freeze(plans)',
  'Object.freeze(plans.find((plan) => plan.isFree))',
  'Object.assign(window, {})',
  'plans.map(track)',
  'plans.map((plan) => track(plan))',
  'plans.map((plan = track()) => plan)',
  'plans.map((plan) => { if (!plan) throw plan; })',
  'Array.from(plans, track)',
  'plans.find({ isFree: true })',
  'names.sort()',
  "socket.join('room')",
  "location.replace('/')",
])('%s may have one', async (value) => {
  expect(await hasEffect(`const it = ${value};`)).toBe(true);
});

test.each([
  ['const { it } = Primitive;', false],
  ['const { it } = track();', true],
  ['const { it = track() } = Primitive;', true],
  ['const [it] = plans;', true],
  ['const a = b, b = a, it = a();', true],
])('in %s, an effect is %s', async (declaration, expected) => {
  expect(await hasEffect(declaration)).toBe(expected);
});

test.each([
  ['const Slider = forwardRef(Inner); Slider.displayName = Primitive.Root.displayName;', false],
  ['const Card = forwardRef(Inner); Card.Header = Header;', false],
  ['Page.getLayout = () => track(); function Page() {}', false],
  ["const Shortcut = () => <b />; Shortcut.displayname = 'a';", false],
  ['function Page() {} Page.id = track();', true],
  ['const Root = Primitive.Root; Root.Item = Item;', true],
  ['const Server = track(); Server.port = 1;', true],
  ['plans.limit = 1;', true],
])('in %s, running code is %s', async (code, expected) => {
  expect(Boolean((await parse(code)).flags & FileFlag.RunsCode)).toBe(expected);
});
